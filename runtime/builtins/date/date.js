// What the rows of Date cannot say.

const { prototype } = Date;

$defineMethods(prototype, { toGMTString: prototype.toUTCString });
$defineProperty(prototype, Symbol.toPrimitive, prototype[Symbol.toPrimitive], $CONFIGURABLE);
