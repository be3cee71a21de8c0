// Intl.Segmenter.

const { requireOptions, stringOptionReader } = $intlOptions;
const { localeList } = $intlTags;
const { defineService, localeOf, settingsReader, startSettings } = $intlServices;

const settingsOf = settingsReader('Segmenter');
const { abs } = Math;
const GRANULARITIES = ['grapheme', 'word', 'sentence'];

/**
 * The result of `segment`, and each iterator over it, keeps one of these.
 * @typedef {{ input: string, ends: Int32Array, count: number, inWords: boolean }} Division
 */

/** @type {(division: Division, position: number) => object} */
const segmentAt = ({ input, ends, inWords }, position) => {
  const index = position === 0 ? 0 : abs(ends[position - 1]);
  const segment = input.slice(index, abs(ends[position]));
  return inWords ? { segment, index, input, isWordLike: ends[position] < 0 } : { segment, index, input };
};

const iteratorPrototype = $create($IteratorPrototype);
$defineTag(iteratorPrototype, 'Segmenter String Iterator');
$defineMethods(iteratorPrototype, {
  next() {
    const division = $isObject(this) ? this.$iteratedDivision : undefined;
    if (division === undefined) throw $incompatibleReceiver('%SegmentIterator%.prototype.next', this);
    if (this.$nextSegment === division.count) return { value: undefined, done: true };
    return { value: segmentAt(division, this.$nextSegment++), done: false };
  },
});

/** @type {(segments: any, method: string) => Division} */
const divisionOf = (segments, method) => {
  if ($isObject(segments) && segments.$division !== undefined) return segments.$division;
  throw $incompatibleReceiver(`%Segments%.prototype.${method}`, segments);
};

const segmentsPrototype = {};
$defineMethods(segmentsPrototype, {
  /** @param {any} given */
  containing(given) {
    const division = divisionOf(this, 'containing');
    const index = $toIntegerOrInfinity(given);
    if (index < 0 || index >= division.input.length) return undefined;
    let low = 0;
    for (let high = division.count - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (abs(division.ends[middle]) > index) high = middle;
      else low = middle + 1;
    }
    return segmentAt(division, low);
  },
  [Symbol.iterator]() {
    const iterator = $create(iteratorPrototype);
    iterator.$iteratedDivision = divisionOf(this, '@@iterator');
    iterator.$nextSegment = 0;
    return iterator;
  },
});

/** @type {(locales: any, given: any) => any} */
const readSettings = (locales, given) => {
  const requested = localeList(locales);
  const options = requireOptions(given);
  const settings = startSettings('Segmenter', requested, options);
  settings.granularity = stringOptionReader('Segmenter')(options, 'granularity', GRANULARITIES, 'grapheme');
  return settings;
};

defineService(
  'Segmenter',
  readSettings,
  {},
  {
    resolvedOptions() {
      const settings = settingsOf(this, 'resolvedOptions');
      return { locale: localeOf(settings).locale, granularity: settings.granularity };
    },
    /** @param {any} text */
    segment(text) {
      const settings = settingsOf(this, 'segment');
      const { granularity } = settings;
      const input = $toString(text);
      // Graphemes are the same in every locale, so the default one is not read for them.
      const ends =
        granularity === 'grapheme'
          ? $graphemeEnds(input)
          : $icu().segmentEnds(localeOf(settings).tag, granularity === 'word', input);
      const segments = $create(segmentsPrototype);
      segments.$division = { input, ends, count: $validTypedArrayLength(ends), inWords: granularity === 'word' };
      return segments;
    },
  },
);
