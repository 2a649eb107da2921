/** Seeded random choices for the generators, the tests and the benchmark. */
export class Random {
  constructor(private state: number) {}

  /** A whole number from `least` to `most`. Its bits come from a counter, scrambled by MurmurHash3's finaliser. */
  between(least: number, most: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (most - least + 1));
  }

  pick<Item>(items: Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  shuffle<Item>(items: Item[]): Item[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.between(0, i);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  }
}
