// A small English vocabulary: stems, and the rules that inflect them.
'use strict';

const NOUNS = `account address afternoon answer apple argument article attention autumn basket bicycle birthday blanket
  book bottle branch bridge brother building business calendar candle captain century chapter church city colour
  committee company computer corner country cousin customer daughter day decision dictionary difference dinner direction
  doctor document door engine envelope evening example experience family farmer father festival field flower forest
  friend garden government harbour history holiday hospital hour house husband idea island journey kitchen language
  lesson letter library machine market meeting message minute moment month morning mother mountain museum neighbour
  newspaper night number office orchard package painting paragraph parent passenger picture platform pocket problem
  programme question reason restaurant river road room schedule school season sentence sister station stone storm story
  street student summer table teacher telephone theatre ticket town train tree umbrella university valley vegetable
  village weather week weekend window winter word year`;

const VERBS = `accept accommodate achieve add allow announce appear arrange arrive ask believe borrow call carry celebrate
  change clean climb close collect compare complete consider continue cook cover cross damage decide deliver describe
  develop disappear discover discuss enjoy expect explain finish follow gather happen help hope hurry imagine improve
  include introduce invite join laugh learn like listen live look manage measure mention move need notice offer open
  organise paint plant play prepare promise protect rain reach receive recognise recommend remain remember repair reply
  return separate start stay study suggest surprise talk thank try turn visit wait walk want wash watch wonder work`;

const ADJECTIVES = `beautiful bright calm careful certain cheerful clear cold dangerous definite different early easy
  especial excellent famous final fortunate frequent happy heavy immediate important late loud natural necessary
  occasional perfect pleasant polite quick quiet recent serious sincere slow strange sudden usual warm wonderful`;

const OTHERS = `a about after again all along already also although always am an and another any are as at be because been
  before between both but by came can come could dear did do down during each enough every everyone few first for from
  good had has have he her here him his how i if in into is it its last little long many me more most much must my never
  new next no not nothing now of off often old on once one only or other our out over please see she should since so some
  soon still than that the their them then there these they this three through to today together tomorrow too two under
  until up us very was we well went were what when where whether which while who will with without would write yesterday
  you your yours`;

/** @param {string} stem @param {string} ending */
function inflect(stem, ending) {
  if (/[^aeiou]y$/.test(stem) && ending !== 'ing') return stem.slice(0, -1) + (ending === 's' ? 'ies' : `i${ending}`);
  if (stem.endsWith('e') && /^[ei]/.test(ending)) return stem.slice(0, -1) + ending;
  return stem + (ending === 's' && /(s|sh|ch)$/.test(stem) ? 'es' : ending);
}

/** @param {string} stems @param {string[]} endings */
function expand(stems, endings) {
  return stems.split(/\s+/).flatMap((stem) => [stem, ...endings.map((ending) => inflect(stem, ending))]);
}

exports.words = [
  ...expand(OTHERS, []),
  ...expand(NOUNS, ['s']),
  ...expand(VERBS, ['s', 'ed', 'ing']),
  ...expand(ADJECTIVES, ['ly']),
];
