// The natives behind Intl (builtins/intl), and the helpers that its files share.

/** Formatted text, and then each field's category, id, start and end. */
type IcuFields = any[];

declare function $defaultLocale(): string;
declare function $canonicalTag(tag: string): string;
declare function $likelySubtags(tag: string, maximize: boolean): string;
declare function $availableLocales(): string[];
declare function $calendarsOf(tag: string, onlyCommon: boolean): string[];
declare function $collationsOf(tag?: string): string[];
declare function $numberingSystems(): string[];
declare function $numberingSystemOf(tag: string): string;
declare function $currencies(): string[];
declare function $isRightToLeft(tag: string): boolean;
declare function $weekOf(tag: string): number[];
declare function $displayName(tag: string, short: boolean, dialect: boolean, kind: number, code: string): string;
declare function $currencyName(tag: string, width: number, code: string): string;
declare function $dateFieldName(tag: string, width: number, field: number): string;

declare function $collate(tag: string | undefined, flags: number, left: string, right: string): number;
declare function $effectiveCollation(tag: string | undefined, flags: number): number;
declare function $segmentEnds(tag: string, granularity: number, text: string): Int32Array;
declare function $changeCase(language: string, upper: boolean, text: string): string;
declare function $formatList(tag: string, type: number, width: number, items: string[], withFields: boolean): any;

type IcuNumber = number | string;
declare function $toNumberPrimitive(object: any): any;
declare function $formatNumber(tag: string, skeleton: string, value: IcuNumber, withFields: boolean): any;
declare function $formatNumberRange(
  tag: string,
  skeleton: string,
  a: IcuNumber,
  b: IcuNumber,
  withFields: boolean,
): any;
declare function $currencyDigits(code: string): number;
declare function $selectPlural(
  tag: string,
  skeleton: string,
  a: number,
  b: number | undefined,
  ordinal: boolean,
): string;
declare function $pluralCategories(tag: string, ordinal: boolean): string[];
declare function $formatRelativeTime(
  tag: string,
  width: number,
  numeric: boolean,
  value: number,
  unit: number,
  withFields: boolean,
): any;

declare function $resetTimeZone(): void;
declare function $localTimeZone(): string;
declare function $canonicalTimeZone(name: string): string;
declare function $timeZonesOf(region?: string): string[];
declare function $patternForSkeleton(tag: string, skeleton: string): string;
declare function $patternForStyles(tag: string, dateStyle: number, timeStyle: number): string;
declare function $skeletonOfPattern(pattern: string): string;
declare function $formatDate(tag: string, pattern: string, zone: string, time: number, withFields: boolean): any;
declare function $formatDateRange(tag: string, skeleton: string, zone: string, a: number, b: number): IcuFields;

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
