// The Date constructor and its methods. Only reading the clock or the time zone is a look.
#include "runtime/builtins/date/date.h"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "runtime/base/clock.h"
#include "runtime/base/options.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time-zone.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

enum class Zone : bool { Utc, Local };

/// The time so many nanoseconds ago.
double now(int64_t earlier = 0) {
  noteLook("the clock");
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  const int64_t wholeMilliseconds = (time.tv_sec * 1'000'000'000 + time.tv_nsec - earlier) / 1'000'000;
  return static_cast<double>(wholeMilliseconds);
}

double startOfRun() {
  static constinit thread_local double time = 0;
  if (time == 0) time = now(static_cast<int64_t>(monotonicNanoseconds() - startNanoseconds));
  return time;
}

Result<DateObject*> thisDate(Args args) {
  if (auto* date = dynamicCast<DateObject>(args.thisValue())) return date;
  return throwTypeError("this is not a Date object.");
}

Result<double> thisTime(Args args) { return TRY(thisDate(args))->time(); }

/// Programs read several fields of one date in a row, so the last answer is kept.
const CivilTime& splitIn(Zone zone, double time) {
  static constinit thread_local double lastTime = NAN;
  static constinit thread_local CivilTime last{};
  if (zone == Zone::Local) time += localOffset(time);
  if (time != lastTime) last = splitTime(lastTime = time);
  return last;
}

double joinIn(Zone zone, const TimeFields& fields) {
  return clipTime(zone == Zone::Local ? localToUtc(joinTime(fields)) : joinTime(fields));
}

double fullYear(double year) { return year > -1 && year < 100 ? 1900 + std::trunc(year) : year; }

Result<double> timeFromFields(Args args, Zone zone) {
  TimeFields fields{NAN, 0, 1};
  for (uint32_t i = 0; i < args.count && i < kTimeFieldCount; i++) fields[i] = TRY(toNumber(args[i]));
  fields[kYear] = fullYear(fields[kYear]);
  return joinIn(zone, fields);
}

Result<double> timeFromValue(Value value) {
  if (const auto* date = dynamicCast<DateObject>(value)) return date->time();
  if (value.isObject()) value = TRY(toPrimitive(value, PrimitiveHint::Default));
  return value.isString() ? parseDate(value.asString()) : clipTime(TRY(toNumber(value)));
}

template <class Read>
Result<Value> readDate(Args args, Read read) {
  const double time = TRY(thisTime(args));
  return std::isnan(time) ? Value::number(time) : Value::number(read(time));
}

/// Sets up to `count` fields from `first` on.
Result<Value> setFields(Args args, Zone zone, TimeField first, uint32_t count, bool expandsYear = false) {
  DateObject* date = TRY(thisDate(args));
  const double time = date->time();
  count = std::clamp(args.count, 1U, count);
  TimeFields given;
  for (uint32_t i = 0; i < count; i++) given[i] = TRY(toNumber(args[i]));
  if (std::isnan(time) && first != kYear) return Value::number(time);
  const CivilTime old = std::isnan(time) ? splitTime(0) : splitIn(zone, time);
  TimeFields fields;
  std::copy(old.fields.begin(), old.fields.end(), fields.begin());
  std::copy_n(given.begin(), count, fields.begin() + first);
  if (expandsYear) fields[kYear] = fullYear(fields[kYear]);
  return date->timeValue = Value::number(joinIn(zone, fields));
}

class DateText {
 public:
  DateText& text(std::string_view text) {
    for (const char c : text) out_.append(c);
    return *this;
  }
  DateText& number(int value, int width) {
    if (value < 0) out_.append('-');
    int place = 1;
    while (--width > 0 || std::abs(value) / place >= 10) place *= 10;
    for (; place > 0; place /= 10) out_.append('0' + std::abs(value) / place % 10);
    return *this;
  }
  DateText& weekday(const CivilTime& time) { return name("SunMonTueWedThuFriSat", time.weekday); }
  DateText& month(const CivilTime& time) { return name("JanFebMarAprMayJunJulAugSepOctNovDec", time[kMonth]); }
  DateText& clock(const CivilTime& time) {
    return number(time[kHour], 2).text(":").number(time[kMinute], 2).text(":").number(time[kSecond], 2);
  }
  DateText& year(const CivilTime& time) { return number(time[kYear], 4); }
  DateText& localDate(double time) {
    const CivilTime local = splitIn(Zone::Local, time);
    return weekday(local).text(" ").month(local).text(" ").number(local[kDay], 2).text(" ").year(local);
  }
  DateText& localTime(double time) {
    const auto minutes = static_cast<int>(localOffset(time) / kMsPerMinute);
    clock(splitIn(Zone::Local, time)).text(minutes < 0 ? " GMT-" : " GMT+");
    number(std::abs(minutes) / 60, 2).number(std::abs(minutes) % 60, 2).text(" (");
    out_.append(String::fromUtf8(localZoneName(time)));
    return text(")");
  }
  Result<String*> finish() { return out_.finish(); }

 private:
  DateText& name(std::string_view names, size_t index) { return text(names.substr(3 * index, 3)); }

  StringBuilder out_;
};

void writeInFull(DateText& out, double time) { out.localDate(time).text(" ").localTime(time); }

Result<String*> print(double time, void (*write)(DateText& out, double time)) {
  if (std::isnan(time)) return atom("Invalid Date");
  DateText out;
  write(out, time);
  return out.finish();
}

}  // namespace

double DateObject::time() const { return timeValue.isHole() ? startOfRun() : timeValue.asNumber(); }

NATIVE(dateConstructor, "Date", 7, kPure | kConstructor) {
  if (args.newTarget().isUndefined()) return print(now(), writeInFull);
  Value time = Value::hole();
  if (args.count != 0) {
    time = Value::number(TRY(args.count == 1 ? timeFromValue(args[0]) : timeFromFields(args, Zone::Local)));
  } else if (!options.defersDates) {
    time = Value::number(now());
  }
  auto* date = createObject<DateObject>(TRY(prototypeFromConstructor(args.newTarget(), "$DatePrototype")));
  date->timeValue = time;
  return date;
}

NATIVE(dateNow, "Date.now", 0, kPure) { return Value::number(now()); }
NATIVE(dateParse, "Date.parse", 1, kPure) { return Value::number(parseDate(TRY(toString(args[0])))); }
NATIVE(dateUtc, "Date.UTC", 7, kPure) { return Value::number(TRY(timeFromFields(args, Zone::Utc))); }

NATIVE(dateToString, "Date.prototype.toString", 0, kPure) { return print(TRY(thisTime(args)), writeInFull); }
NATIVE(dateToDateString, "Date.prototype.toDateString", 0, kPure) {
  return print(TRY(thisTime(args)), [](DateText& out, double time) { out.localDate(time); });
}
NATIVE(dateToTimeString, "Date.prototype.toTimeString", 0, kPure) {
  return print(TRY(thisTime(args)), [](DateText& out, double time) { out.localTime(time); });
}

NATIVE(dateToIsoString, "Date.prototype.toISOString", 0, kPure) {
  if (std::isnan(TRY(thisTime(args)))) return throwRangeError("Invalid time value");
  return print(*thisTime(args), [](DateText& out, double time) {
    const CivilTime utc = splitTime(time);
    if (utc[kYear] > 9999) out.text("+");
    out.number(utc[kYear], utc[kYear] < 0 || utc[kYear] > 9999 ? 6 : 4);
    out.text("-").number(utc[kMonth] + 1, 2).text("-").number(utc[kDay], 2);
    out.text("T").clock(utc).text(".").number(utc[kMillisecond], 3).text("Z");
  });
}

NATIVE(dateToUtcString, "Date.prototype.toUTCString", 0, kPure) {
  return print(TRY(thisTime(args)), [](DateText& out, double time) {
    const CivilTime utc = splitTime(time);
    out.weekday(utc).text(", ").number(utc[kDay], 2).text(" ").month(utc).text(" ").year(utc);
    out.text(" ").clock(utc).text(" GMT");
  });
}

#define DATE_GETTER(name, expression)                              \
  NATIVE(dateGet##name, "Date.prototype.get" #name, 0, kPure) {    \
    return readDate(args, [](double time) { return expression; }); \
  }
#define DATE_ACCESSORS_IN(zone, name, field, count) \
  DATE_GETTER(name, splitIn(zone, time)[field])     \
  NATIVE(dateSet##name, "Date.prototype.set" #name, count, kPure) { return setFields(args, zone, field, count); }
#define DATE_ACCESSORS(name, field, count)           \
  DATE_ACCESSORS_IN(Zone::Local, name, field, count) \
  DATE_ACCESSORS_IN(Zone::Utc, UTC##name, field, count)

DATE_ACCESSORS(FullYear, kYear, 3)
DATE_ACCESSORS(Month, kMonth, 2)
DATE_ACCESSORS(Date, kDay, 1)
DATE_ACCESSORS(Hours, kHour, 4)
DATE_ACCESSORS(Minutes, kMinute, 3)
DATE_ACCESSORS(Seconds, kSecond, 2)
DATE_ACCESSORS(Milliseconds, kMillisecond, 1)
DATE_GETTER(Day, splitIn(Zone::Local, time).weekday)
DATE_GETTER(UTCDay, splitTime(time).weekday)
DATE_GETTER(Year, splitIn(Zone::Local, time)[kYear] - 1900)
DATE_GETTER(TimezoneOffset, static_cast<int>(-localOffset(time) / kMsPerMinute))

NATIVE(dateSetYear, "Date.prototype.setYear", 1, kPure) { return setFields(args, Zone::Local, kYear, 1, true); }
NATIVE(dateGetTime, "Date.prototype.getTime", 0, kPure) { return Value::number(TRY(thisTime(args))); }
NATIVE(dateValueOf, "Date.prototype.valueOf", 0, kPure) { return Value::number(TRY(thisTime(args))); }
NATIVE(dateSetTime, "Date.prototype.setTime", 1, kPure) {
  DateObject* date = TRY(thisDate(args));
  return date->timeValue = Value::number(clipTime(TRY(toNumber(args[0]))));
}

NATIVE(dateToPrimitive, "Date.prototype.@@toPrimitive", 1, kPure) {
  if (!args.thisValue().isObject())
    return throwTypeError("Method Date.prototype[@@toPrimitive] called on incompatible receiver %", {args.thisValue()});
  const bool wantsNumber = strictlyEqual(args[0], COMMON_ATOM(number));
  if (!wantsNumber && !strictlyEqual(args[0], COMMON_ATOM(string)) && !strictlyEqual(args[0], atom("default")))
    return throwTypeError("Invalid hint: %", {args[0]});
  return ordinaryToPrimitive(args.thisValue().asObject(), wantsNumber ? PrimitiveHint::Number : PrimitiveHint::String);
}

NATIVE(dateToJson, "Date.prototype.toJSON", 1, kPure) {
  Object* object = TRY(toObject(args.thisValue()));
  const Value time = TRY(toPrimitive(object, PrimitiveHint::Number));
  if (time.isNumber() && !std::isfinite(time.asNumber())) return Value::null();
  return call(TRY(get(object, atom("toISOString"))), object);
}

}  // namespace jsnap
