// Rolls an expression many times with rpg-dice-roller, and prints the CPU time and the mean.

import { DiceRoll } from "@dice-roller/rpg-dice-roller";

const [notation = "", trials = "0"] = process.argv.slice(2);
const roll = new DiceRoll(notation); // parsed once, as pips does

function meanOf(count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    roll.roll();
    sum += roll.total;
  }
  return sum / count;
}

meanOf(Number(trials) / 10); // for the compiler to warm up
const start = process.cpuUsage();
const mean = meanOf(Number(trials));
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, mean }));
