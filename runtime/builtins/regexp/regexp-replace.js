// RegExp.prototype[Symbol.replace], and the methods of String.prototype that replace.

const { indexOf, includes, slice } = $StringPrototype;

/**
 * Calls the replacer with the arguments that start at `i` in a list of matches.
 * @type {(replacer: Callable, list: any[], i: number, count: number) => any}
 */
const callReplacer = (replacer, list, i, count) => {
  if (count === 3) return replacer(list[i], list[i + 1], list[i + 2]);
  if (count === 4) return replacer(list[i], list[i + 1], list[i + 2], list[i + 3]);
  if (count === 5) return replacer(list[i], list[i + 1], list[i + 2], list[i + 3], list[i + 4]);
  if (count === 6) return replacer(list[i], list[i + 1], list[i + 2], list[i + 3], list[i + 4], list[i + 5]);
  /** @type {any[]} */
  const args = [];
  for (let j = 0; j < count; j++) $append(args, list[i + j]);
  return $apply(replacer, undefined, args);
};

/** @type {(replacer: Callable, subject: string, list: any[]) => string} */
const replaceListed = (replacer, subject, list) => {
  const argumentCount = list[0];
  const subjectIndex = list[1] + 1;
  for (let i = 2; i < list.length; i += argumentCount) {
    list[i + subjectIndex] = $toString(callReplacer(replacer, list, i, argumentCount));
  }
  return $spliceMatches(subject, list);
};

/**
 * Undefined unless `regExp` is a plain RegExp and `replacer` a function.
 * @type {(subject: string, regExp: any, replacer: any, all: boolean) => string | undefined}
 */
const replacePlainlyByCalls = (subject, regExp, replacer, all) => {
  const list = $isCallable(replacer) ? $listMatches(subject, regExp, all) : undefined;
  if (list === undefined) return undefined;
  return list === null ? subject : replaceListed(replacer, subject, list);
};

/** @type {(regExp: any, subject: string) => any[]} */
const collectResults = (regExp, subject) => {
  const flags = $toString(regExp.flags);
  const global = $call(includes, flags, 'g');
  if (global) regExp.lastIndex = 0;
  /** @type {any[]} */
  const results = [];
  for (let result; (result = $regExpExec(regExp, subject)) !== null; ) {
    $append(results, result);
    if (!global) break;
    if ($toString(result[0]) === '') $stepOverEmptyMatch(regExp, subject, flags);
  }
  return results;
};

/** @type {(subject: string, position: number, texts: any[], groups: any, replacement: any) => string} */
const substitute = (subject, position, texts, groups, replacement) => {
  if (typeof replacement === 'string') {
    return $getSubstitution(subject, position, texts, groups === undefined ? groups : $toObject(groups), replacement);
  }
  $append(texts, position);
  $append(texts, subject);
  if (groups !== undefined) $append(texts, groups);
  return $toString($apply(replacement, undefined, texts));
};

/** @type {(regExp: any, subject: string, replacement: string | Callable) => string} */
const replaceGenerically = (regExp, subject, replacement) => {
  const results = collectResults(regExp, subject);
  let accumulated = '';
  let next = 0;
  for (let i = 0; i < results.length; i++) {
    const result = results[i];
    const length = $lengthOfArrayLike(result);
    const matched = $toString(result[0]);
    const index = $toIntegerOrInfinity(result.index);
    const position = index < 0 ? 0 : index < subject.length ? index : subject.length;
    const texts = [matched];
    for (let group = 1; group < length; group++) {
      const text = result[group];
      $append(texts, text === undefined ? text : $toString(text));
    }
    const substitution = substitute(subject, position, texts, result.groups, replacement);
    if (position < next) continue;
    accumulated += $call(slice, subject, next, position) + substitution;
    next = position + matched.length;
  }
  return accumulated + $call(slice, subject, next);
};

/** @type {(subject: string, search: string, replacer: Callable, all: boolean) => string} */
const replaceTextByCalls = (subject, search, replacer, all) => {
  let result = '';
  let next = 0;
  for (let position = $call(indexOf, subject, search); position >= 0; ) {
    result += $call(slice, subject, next, position) + $toString(replacer(search, position, subject));
    next = position + search.length;
    if (!all || position === subject.length) break;
    position = $call(indexOf, subject, search, next > position ? next : next + 1);
  }
  return result + $call(slice, subject, next);
};

const { replace: replaceSymbol } = Symbol;

/** @type {(receiver: any, pattern: any, replacement: any, all: boolean) => any} */
const replaceBySpecification = (receiver, pattern, replacement, all) => {
  const method = all ? 'String.prototype.replaceAll' : 'String.prototype.replace';
  $requireCoercible(receiver, method);
  if ($isObject(pattern)) {
    if (all) $requireGlobalIfRegExp(pattern, method);
    const replacer = $getMethod(pattern, replaceSymbol);
    if (replacer !== undefined) return $call(replacer, pattern, receiver, replacement);
  }
  const subject = $toString(receiver);
  const search = $toString(pattern);
  if ($isCallable(replacement)) return replaceTextByCalls(subject, search, replacement, all);
  return $replacePlainly(subject, search, $toString(replacement), all);
};

/** @type {(receiver: any, pattern: any, replacement: any, all: boolean) => any} */
const replaceIn = (receiver, pattern, replacement, all) => {
  const result = typeof receiver === 'string' ? replacePlainlyByCalls(receiver, pattern, replacement, all) : undefined;
  return result ?? replaceBySpecification(receiver, pattern, replacement, all);
};

$defineMethods($RegExpPrototype, {
  /** @param {any} string @param {any} replaceValue */
  [Symbol.replace](string, replaceValue) {
    if (!$isObject(this)) throw $incompatibleReceiver('RegExp.prototype.@@replace', this);
    const subject = $toString(string);
    const replacement = $isCallable(replaceValue) ? replaceValue : $toString(replaceValue);
    const result =
      typeof replacement === 'string'
        ? $replacePlainly(subject, this, replacement, false)
        : replacePlainlyByCalls(subject, this, replacement, false);
    return result ?? replaceGenerically(this, subject, replacement);
  },
});

$defineMethods($StringPrototype, {
  /** @param {any} pattern @param {any} replacement */
  replace(pattern, replacement) {
    const plain = typeof this === 'string' && typeof replacement === 'string';
    const result = plain ? $replacePlainly(this, pattern, replacement, false) : undefined;
    return result ?? replaceIn(this, pattern, replacement, false);
  },

  /** @param {any} pattern @param {any} replacement */
  replaceAll(pattern, replacement) {
    const plain = typeof this === 'string' && typeof replacement === 'string';
    const result = plain ? $replacePlainly(this, pattern, replacement, true) : undefined;
    return result ?? replaceIn(this, pattern, replacement, true);
  },
});
