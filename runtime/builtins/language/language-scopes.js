// Variables that are properties of an object, by `with` or by a sloppy eval; and `eval` itself.

const { unscopables } = Symbol;
const { set } = Reflect;

$defineMethods($global, {
  /** @param {any} text */
  eval(text) {
    return typeof text === 'string' ? $compileIndirectEval(text)() : text;
  },
});
$eval = $global.eval;

$createEvalVars = () => {
  const vars = $create(null);
  vars.$isEvalVars = true;
  return vars;
};

$declareEvalVar = (vars, name) => {
  if (!(name in vars)) vars[name] = undefined;
};

$findBinding = (object, name) => {
  if (!(name in object)) return undefined;
  const hidden = object[unscopables];
  return $isObject(hidden) && hidden[name] ? undefined : object;
};

$getBinding = (object, name, isStrict) => {
  if (name in object) return object[name];
  if (isStrict) throw $referenceError('% is not defined', name);
  return undefined;
};

$setBinding = (object, name, value, isStrict) => {
  const exists = name in object;
  if (!isStrict) set(object, name, value);
  else if (exists) object[name] = value;
  else throw $referenceError('% is not defined', name);
};

$bindingReceiver = (object) => (object?.$isEvalVars ? undefined : object);
