// The generic methods of RegExp.prototype, which work on any object through `exec`, and RegExp's legacy properties.

const { codePointAt, includes, slice } = $StringPrototype;
const { exec: builtinExec } = $RegExpPrototype;
const { matchAll: matchAllSymbol } = Symbol;

$regExpExec = (regExp, string) => {
  const exec = regExp.exec;
  const result = $call($isCallable(exec) ? exec : builtinExec, regExp, string);
  if (result === null || $isObject(result)) return result;
  throw $typeError('RegExp exec method returned something other than an Object or null');
};

/** @type {(string: string, index: number, flags: string) => number} */
const advanceStringIndex = (string, index, flags) => {
  const isPair = $call(codePointAt, string, index) > 0xffff;
  return isPair && ($call(includes, flags, 'u') || $call(includes, flags, 'v')) ? index + 2 : index + 1;
};

$stepOverEmptyMatch = (regExp, string, flags) => {
  regExp.lastIndex = advanceStringIndex(string, $toLength(regExp.lastIndex), flags);
};

$requireGlobalIfRegExp = (pattern, method) => {
  if (!$isRegExp(pattern)) return;
  const flags = pattern.flags;
  $requireCoercible(flags, method);
  if (!$call(includes, $toString(flags), 'g')) throw $typeError('% called with a non-global RegExp argument', method);
};

/** @type {(receiver: any, method: string) => void} */
const requireObject = (receiver, method) => {
  if (!$isObject(receiver)) throw $incompatibleReceiver(`RegExp.prototype.${method}`, receiver);
};

const RegExpStringIteratorPrototype = $create($IteratorPrototype);

$defineMethods(RegExpStringIteratorPrototype, {
  next() {
    const matcher = $isObject(this) ? this.$iteratingRegExp : undefined;
    if (matcher === undefined) throw $incompatibleReceiver('%RegExpStringIterator%.prototype.next', this);
    const match = matcher === null ? null : $regExpExec(matcher, this.$matchedString);
    if (match === null || !this.$matchesAll) {
      this.$iteratingRegExp = null;
    } else if ($toString(match[0]) === '') {
      $stepOverEmptyMatch(matcher, this.$matchedString, this.$matcherFlags);
    }
    return { value: match ?? undefined, done: match === null };
  },
});
$defineTag(RegExpStringIteratorPrototype, 'RegExp String Iterator');

/** @type {(splitter: any, subject: string, flags: string, limit: number) => any[]} */
const splitByAttempts = (splitter, subject, flags, limit) => {
  /** @type {any[]} */
  const pieces = [];
  if (limit === 0 || (subject === '' && $regExpExec(splitter, subject) !== null)) return pieces;
  let start = 0;
  for (let position = 0; position < subject.length; ) {
    splitter.lastIndex = position;
    const result = $regExpExec(splitter, subject);
    const lastIndex = result === null ? start : $toLength(splitter.lastIndex);
    const end = lastIndex < subject.length ? lastIndex : subject.length;
    if (end === start) {
      position = advanceStringIndex(subject, position, flags);
      continue;
    }
    $append(pieces, $call(slice, subject, start, position));
    if (pieces.length === limit) return pieces;
    const length = $lengthOfArrayLike(result);
    for (let group = 1; group < length; group++) {
      $append(pieces, result[group]);
      if (pieces.length === limit) return pieces;
    }
    position = start = end;
  }
  $append(pieces, $call(slice, subject, start));
  return pieces;
};

$defineMethods($RegExpPrototype, {
  toString() {
    requireObject(this, 'toString');
    return `/${this.source}/${this.flags}`;
  },

  /** @param {any} string */
  [Symbol.match](string) {
    requireObject(this, '@@match');
    const subject = $toString(string);
    const flags = $toString(this.flags);
    if (!$call(includes, flags, 'g')) return $regExpExec(this, subject);
    this.lastIndex = 0;
    /** @type {string[]} */
    const matches = [];
    for (let result; (result = $regExpExec(this, subject)) !== null; ) {
      const matched = $toString(result[0]);
      $append(matches, matched);
      if (matched === '') $stepOverEmptyMatch(this, subject, flags);
    }
    return matches.length === 0 ? null : matches;
  },

  /** @param {any} string */
  [Symbol.matchAll](string) {
    requireObject(this, '@@matchAll');
    const subject = $toString(string);
    const Species = $speciesConstructor(this, $RegExp);
    const flags = $toString(this.flags);
    const matcher = new Species(this, flags);
    matcher.lastIndex = $toLength(this.lastIndex);
    const iterator = $create(RegExpStringIteratorPrototype);
    iterator.$iteratingRegExp = matcher;
    iterator.$matchedString = subject;
    iterator.$matcherFlags = flags;
    iterator.$matchesAll = $call(includes, flags, 'g');
    return iterator;
  },

  /** @param {any} string */
  [Symbol.search](string) {
    requireObject(this, '@@search');
    const subject = $toString(string);
    const previous = this.lastIndex;
    if (!$sameValue(previous, 0)) this.lastIndex = 0;
    const result = $regExpExec(this, subject);
    if (!$sameValue(this.lastIndex, previous)) this.lastIndex = previous;
    return result === null ? -1 : result.index;
  },

  /** @param {any} string @param {any} limit */
  [Symbol.split](string, limit) {
    requireObject(this, '@@split');
    const subject = $toString(string);
    const Species = $speciesConstructor(this, $RegExp);
    const flags = $toString(this.flags);
    const splitter = new Species(this, $call(includes, flags, 'y') ? flags : `${flags}y`);
    return splitByAttempts(splitter, subject, flags, limit === undefined ? 2 ** 32 - 1 : $toNumber(limit) >>> 0);
  },
});

$defineMethods($StringPrototype, {
  /** @param {any} pattern */
  matchAll(pattern) {
    $requireCoercible(this, 'String.prototype.matchAll');
    if ($isObject(pattern)) {
      $requireGlobalIfRegExp(pattern, 'String.prototype.matchAll');
      const method = $getMethod(pattern, matchAllSymbol);
      if (method !== undefined) return $call(method, pattern, this);
    }
    const subject = $toString(this);
    return $regExpCreate(pattern, 'g')[matchAllSymbol](subject);
  },
});

$defineSpecies($RegExp);

/** @type {(names: string[], read: () => string, write?: (value: any) => void) => void} */
const defineLegacyProperty = (names, read, write) => {
  for (let i = 0; i < names.length; i++) {
    $defineMethods($RegExp, {
      get [names[i]]() {
        return read();
      },
      /** @param {any} value */
      set [names[i]](value) {
        write?.(value);
      },
    });
  }
};

defineLegacyProperty(['input', '$_'], () => $lastMatchInput(), $lastMatchInput);
defineLegacyProperty(['lastMatch', '$&'], () => $lastMatchPart('&'));
defineLegacyProperty(['lastParen', '$+'], () => $lastMatchPart('+'));
defineLegacyProperty(['leftContext', '$`'], () => $lastMatchPart('`'));
defineLegacyProperty(['rightContext', "$'"], () => $lastMatchPart("'"));
for (let group = 1; group <= 9; group++) defineLegacyProperty([`$${group}`], () => $lastMatchPart(`${group}`));

// All that the generic algorithms read from a RegExp, and the fast paths do not.
const keys = [
  'constructor', 'exec', 'flags', 'dotAll', 'global', 'hasIndices', 'ignoreCase', 'multiline', 'sticky', 'unicode',
  'unicodeSets', Symbol.match, Symbol.replace, Symbol.search, Symbol.split,
];
for (let i = 0; i < keys.length; i++) $protect('RegExpMethods', $RegExpPrototype, keys[i]);
$protect('RegExpMethods', $RegExp, Symbol.species);
