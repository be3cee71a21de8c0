// String.raw, the iterator over code points, and the methods of Annex B.

const { codePointAt, slice, trimEnd, trimStart } = $StringPrototype;

$defineMethods($String, {
  /** @param {any} template @param {any[]} substitutions */
  raw(template, ...substitutions) {
    const literals = $toObject($toObject(template).raw);
    const count = $lengthOfArrayLike(literals);
    let result = '';
    for (let i = 0; i < count; i++) {
      result += $toString(literals[i]);
      if (i + 1 < count && i < substitutions.length) result += $toString(substitutions[i]);
    }
    return result;
  },
});

class StringIterator {
  /** @param {string} string */
  constructor(string) {
    this.$iteratedString = string;
    this.$nextIndex = 0;
  }

  next() {
    const string = $isObject(this) ? this.$iteratedString : undefined;
    if (string === undefined) throw $incompatibleReceiver('String Iterator.prototype.next', this);
    const index = this.$nextIndex;
    const done = index >= string.length;
    let value;
    if (!done) {
      value = $call(codePointAt, string, index) > 0xffff ? $call(slice, string, index, index + 2) : string[index];
      this.$nextIndex = index + value.length;
    }
    return { value, done };
  }
}

/** @type {any} */
const StringIteratorPrototype = StringIterator.prototype;
delete StringIteratorPrototype.constructor;
Object.setPrototypeOf(StringIteratorPrototype, $IteratorPrototype);
$defineTag(StringIteratorPrototype, 'String Iterator');

$defineMethods($StringPrototype, {
  [Symbol.iterator]() {
    $requireCoercible(this, 'String.prototype[Symbol.iterator]');
    return new StringIterator($toString(this));
  },
  trimLeft: trimStart,
  trimRight: trimEnd,
});

$protect('StringIteration', $StringPrototype, Symbol.iterator);
$protect('StringIteration', StringIteratorPrototype, 'next');
$protect('StringIteration', StringIteratorPrototype, 'return');

/** @type {(name: string, tag: string, attribute?: string) => void} */
const defineHtmlMethod = (name, tag, attribute) => {
  /** @type {(receiver: any, value?: any) => string} */
  const createHtml = (receiver, value) => {
    $requireCoercible(receiver, `String.prototype.${name}`);
    const text = $toString(receiver);
    if (attribute === undefined) return `<${tag}>${text}</${tag}>`;
    return `<${tag} ${attribute}="${$replacePlainly($toString(value), '"', '&quot;', true)}">${text}</${tag}>`;
  };
  const withoutAttribute = {
    [name]() {
      return createHtml(this);
    },
  };
  const withAttribute = {
    /** @param {any} value */
    [name](value) {
      return createHtml(this, value);
    },
  };
  $defineMethods($StringPrototype, attribute === undefined ? withoutAttribute : withAttribute);
};

defineHtmlMethod('anchor', 'a', 'name');
defineHtmlMethod('big', 'big');
defineHtmlMethod('blink', 'blink');
defineHtmlMethod('bold', 'b');
defineHtmlMethod('fixed', 'tt');
defineHtmlMethod('fontcolor', 'font', 'color');
defineHtmlMethod('fontsize', 'font', 'size');
defineHtmlMethod('italics', 'i');
defineHtmlMethod('link', 'a', 'href');
defineHtmlMethod('small', 'small');
defineHtmlMethod('strike', 'strike');
defineHtmlMethod('sub', 'sub');
defineHtmlMethod('sup', 'sup');
