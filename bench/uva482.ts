import { writeInput } from '../cases/input';
import { Random } from '../cases/random';
import { randomCase } from '../cases/uva482/inputs';
import {
  checked,
  compile,
  emptyNode,
  medians,
  megabytes,
  NODE,
  probed,
  type Row,
  save,
  time,
  timer,
  times,
} from './tools';

const OURS = `${NODE} dist/uva482.js`;

function makeInput(cases: number, size: number): string {
  const random = new Random(482);
  const all = Array.from({ length: cases }, () => randomCase(random, size));
  return save(`uva482-${cases}x${size}.in`, writeInput(all));
}

/** Times inputs of four shapes, against empty Node and against C. */
export async function* uva482(): AsyncGenerator<Row> {
  const limit = compile('cc', 'bench/uva482-limit.c');
  yield ['cases × values', 'ours', 'empty Node', 'C', '(ours − empty) / C', 'ours / C', 'peak memory'];
  const shapes = [
    [1, 1_000_000],
    [2000, 1000],
    [200_000, 10],
    [1, 10_000_000],
  ];
  const inputs = shapes.map(([cases, size]) => makeInput(cases, size));
  const runs = [];
  for (const input of inputs) runs.push(checked(OURS, await probed('uva482', input)));
  const pairs = runs.flatMap(({ stdout }, i) => [
    timer(OURS, inputs[i], stdout),
    timer(limit, inputs[i], stdout),
  ]);
  const [empty, ...rest] = await medians(21, emptyNode(), ...pairs);
  for (const [i, shape] of shapes.entries()) {
    const [ours, c] = rest.slice(2 * i);
    const name = shape.map((count) => count.toLocaleString('en')).join(' × ');
    yield [
      name,
      time(ours),
      time(empty),
      time(c),
      times((ours - empty) / c),
      times(ours / c),
      megabytes(runs[i]),
    ];
  }
  yield ['10,000,000 against 1,000,000', times(rest[6] / rest[0]), '', times(rest[7] / rest[1]), '', '', ''];
}
