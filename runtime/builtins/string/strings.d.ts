// The internals of String and RegExp.

declare const $RegExp: RegExpConstructor;
declare const $String: StringConstructor;
declare function $isRegExp(value: any): boolean;
declare function $regExpCreate(source: any, flags: any): any;
declare var $regExpExec: (regExp: any, string: string) => any;
declare var $stepOverEmptyMatch: (regExp: any, string: string, flags: string) => void;
declare var $requireGlobalIfRegExp: (pattern: any, method: string) => void;

// Described in string-replace.cpp.
declare function $replacePlainly(subject: string, pattern: any, template: string, all: boolean): string | undefined;
declare function $listMatches(subject: string, regExp: any, all: boolean): any[] | null | undefined;
declare function $spliceMatches(subject: string, list: any[]): string;
declare function $getSubstitution(
  subject: string,
  position: number,
  groupTexts: (string | undefined)[],
  namedGroups: any,
  template: string,
): string;

// Described in regexp-exec.cpp.
declare function $lastMatchPart(name: string): string;
declare function $lastMatchInput(value?: any): string;
