// UVa 482 in the plainest way, for clean input. Latin-1 maps each byte to a character and back.
import { readFileSync } from 'node:fs';

const [count, ...lines] = readFileSync(0, 'latin1').split('\n').filter(Boolean);

const answers: string[] = [];
for (let i = 0; i < Number(count); i++) {
  const indices = lines[2 * i].split(' ').map(Number);
  const values = lines[2 * i + 1].split(' ');
  const arranged: string[] = [];
  indices.forEach((index, position) => {
    arranged[index - 1] = `${values[position]}\n`;
  });
  answers.push(arranged.join(''));
}
process.stdout.write(answers.join('\n'), 'latin1');
