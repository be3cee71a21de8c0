// The natives behind Intl (builtins/intl), and the helpers that its files share.

/** Formatted text, and then each field's category, id, start and end. */
type IcuFields = any[];

declare function $defaultLocale(): string;

type IcuNumber = number | string;

declare function $isAvailableLocale(tag: string, mustBeCanonical: boolean): boolean;
declare function $collateAscii(tag: string | undefined, flags: number, left: string, right: string): number | undefined;
declare function $plainCalendar(tag: string): string | undefined;
declare function $plainNumberingSystem(tag: string): string | undefined;
declare function $plainStylePattern(tag: string, dateStyle: number, timeStyle: number): string | undefined;
declare function $plainSkeletonPattern(tag: string, skeleton: string): string | undefined;
declare function $formatPlainDate(tag: string, pattern: string, zone: string, time: number, inParts: boolean): any;
declare function $graphemeEnds(text: string): Int32Array;

interface NativeLibraries {
  intl: {
    decodeText(
      bytes: Uint8Array,
      encoding: string,
      more: boolean,
      fatal: boolean,
    ): [text: string | undefined, unfinished: number];
    canonicalTag(tag: string): string;
    likelySubtags(tag: string, maximize: boolean): string;
    calendarsOf(tag: string, onlyCommon: boolean): string[];
    collationsOf(tag?: string): string[];
    numberingSystems(): string[];
    numberingSystemOf(tag: string): string;
    currencies(): string[];
    isRightToLeft(tag: string): boolean;
    weekOf(tag: string): number[];
    displayName(tag: string, short: boolean, dialect: boolean, kind: number, code: string): string;
    currencyName(tag: string, width: number, code: string): string;
    dateFieldName(tag: string, width: number, field: number): string;
    collate(tag: string | undefined, flags: number, left: string, right: string): number;
    effectiveCollation(tag: string | undefined, flags: number): number;
    segmentEnds(tag: string, inWords: boolean, text: string): Int32Array;
    changeCase(language: string, upper: boolean, text: string): string;
    formatList(tag: string, type: number, width: number, items: string[], withFields: boolean): any;
    toNumberPrimitive(object: any): any;
    formatNumber(tag: string, skeleton: string, value: IcuNumber, withFields: boolean): any;
    formatNumberRange(
      tag: string,
      skeleton: string,
      a: IcuNumber,
      b: IcuNumber,
      withFields: boolean,
    ): any;
    currencyDigits(code: string): number;
    selectPlural(
      tag: string,
      skeleton: string,
      a: number,
      b: number | undefined,
      ordinal: boolean,
    ): string;
    pluralCategories(tag: string, ordinal: boolean): string[];
    formatRelativeTime(
      tag: string,
      width: number,
      numeric: boolean,
      value: number,
      unit: number,
      withFields: boolean,
    ): any;
    timeZonesOf(region: string): string[];
    patternForSkeleton(tag: string, skeleton: string): string;
    patternForStyles(tag: string, dateStyle: number, timeStyle: number): string;
    skeletonOfPattern(pattern: string): string;
    formatDate(tag: string, pattern: string, zone: string, time: number, withFields: boolean): any;
    formatDateRange(tag: string, skeleton: string, zone: string, a: number, b: number): IcuFields;
  };
}
declare var $icu: () => NativeLibraries['intl'];

interface LanguageTag {
  language: string;
  script: string | undefined;
  region: string | undefined;
  variants: string[];
  /** Those of the `u` extension. */
  keywords: Record<string, string>;
  /** The other extensions, and the private part, each with its singleton. */
  others: string[];
}
interface ResolvedLocale {
  /** As resolvedOptions shows it. */
  locale: string;
  /** For ICU, with the keywords that options chose too. */
  tag: string;
  keywords: Record<string, string>;
}
interface FormatPart {
  type: string;
  value: string;
  source?: string;
  unit?: string;
}

declare var $intlTags: Record<string, Callable>;
declare var $intlOptions: Record<string, Callable>;
declare var $intlServices: Record<string, Callable>;
declare var $intlNumbers: Record<string, any>;
/** Filled in by node/temporal, in the main realm. */
declare var $intlTemporal: {
  parseDuration(text: string): any;
  /** These two are there once Temporal has been evaluated. */
  isDateOrTime?(value: unknown): boolean;
  DateTimeFormat?: any;
};
