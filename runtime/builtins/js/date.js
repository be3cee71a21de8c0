// What the rows of Date cannot say.

const { prototype } = Date;
const { toPrimitive } = Symbol;

$defineMethods(prototype, { toGMTString: prototype.toUTCString });
$defineProperty(prototype, toPrimitive, prototype[toPrimitive], $CONFIGURABLE);
