// The natives that need ICU, whose library is opened on first use.

/** @type {NativeLibraries['intl'] | undefined} */
let library;

$icu = () => (library ??= $nativeLibrary('intl'));
