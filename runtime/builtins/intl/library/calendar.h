// ICU's calendars, with their offsets from jsnap's zone database in place of ICU's older one.
#pragma once

#include <unicode/ucal.h>

#include "runtime/builtins/date/time-zone.h"
#include "runtime/builtins/intl/library/icu-support.h"

namespace jsnap {

/// The zone whose names ICU is to use at that time.
std::string namesakeAt(TimeZone zone, double time);

IcuPointer<UCalendar> openCalendar(const std::string& locale, TimeZone zone, const std::string& namesake, double time,
                                   UErrorCode* status);

}  // namespace jsnap
