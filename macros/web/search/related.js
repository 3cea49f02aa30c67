// Everyday English words that are near in meaning, whatever the game. A game's own slang is in its words.toml.

import { stem } from "./words.js";

const GROUPS = `
hurt wound injure harm damage bleed
dead kill slay lethal fatal deadly
heal cure recover mend treat medicine bandage rest
unconscious faint collapse knockout asleep wake
attack hit strike swing stab slash
shoot fire gun bow ranged firearm
punch kick fist unarmed brawl
defend block parry dodge deflect guard
armor shield protection
hide conceal cover behind
sneak stealth hide creep quietly unseen
notice spot see hear listen perception detect
search find investigate clue look
dark night dim unlit visibility blind
far distance distant range
run flee escape chase sprint retreat
walk travel march journey move
fast speed quick
jump leap
lift carry push pull drag strength
hard difficult difficulty tough tricky
easy simple trivial
bonus boost benefit advantage modifier
penalty minus worse disadvantage modifier
help assist aid together cooperate team teamwork group
several multiple two three four both outnumber gang crowd
group party everyone bunch mob horde
against versus oppose contest compete
tie draw equal same even
again retry reroll second repeat another
fail miss botch fumble
improve raise increase better advance upgrade learn train
cost price pay spend buy purchase
earn gain regain award receive refresh
start begin new create build initial
maximum most limit cap highest max allow
minimum least lowest
first order initiative
skip lose forfeit
time slow longer careful patiently hurry
timed clock deadline race
secret secretly hidden private
persuade convince talk charm influence negotiate friendly attitude
lie bluff deceive trick con
threaten intimidate bully
fear afraid scared frighten terror courage
big large huge size tall
small tiny little size
heavy weight weigh
remember recall know knowledge
stat attribute ability characteristic score
enemy foe opponent monster creature
automatic automatically guaranteed always average
reduce lower soak absorb remove prevent
stack combine add
margin degree
odds chance probability percentage likely
sure accurate precise exact reliable
job task chore
session evening
fixed flat static passive
discount cheaper less
rope bond restraint tied
`;

// What the answer to such a question is counted in.
const MEASURES = { long: "minute second hour round duration", far: "ft mile", high: "ft" };

/** @type {Map<string, string[]>} */
const related = new Map();
for (const group of GROUPS.trim().split("\n").map((line) => line.split(" "))) {
  for (const word of group) related.set(stem(word), [...related.get(stem(word)) ?? [], ...group]);
}
for (const [word, units] of Object.entries(MEASURES)) {
  related.set(stem(word), [...related.get(stem(word)) ?? [], ...units.split(" ")]);
}

/** @param {string} word */
export function relatedTo(word) {
  return related.get(stem(word)) ?? [];
}
