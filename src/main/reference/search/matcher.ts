import { type QueryWord, weightOf } from './readings.ts'
import { NONE, type SearchIndex, WHOLE } from './search-index.ts'

/** How well an entry answers: `asked` is the share of the query that it has, `met` the share of it that the query has. */
export const fit = (asked: number, met: number): number => asked ** 1.5 * (0.35 + 0.65 * met)

/** A subterm takes precedence over a nonessential modifier (Official Guidelines I.A.7). */
const WORTH_OF_MODIFIER = 0.8
const BANDS = 256

/** Tallies one reading's words over the index. Its arrays are reused, so a tally holds until the next. */
export class Matcher {
  readonly index: SearchIndex
  /** By entry: the query words that it has, as bits, and their weight. */
  readonly found: Int32Array
  readonly asked: Float32Array
  /** By code: the query words that any of its entries has. */
  readonly foundForCode: Int32Array
  readonly #met: Float32Array
  readonly #slots: Int32Array
  readonly #touched: Uint32Array
  readonly #bands: Uint8Array
  #count = 0

  constructor(index: SearchIndex) {
    const size = index.entries.kind.length
    this.index = index
    this.found = new Int32Array(size)
    this.asked = new Float32Array(size)
    this.foundForCode = new Int32Array(index.codes.ends.length)
    this.#met = new Float32Array(size)
    this.#slots = new Int32Array(size)
    this.#touched = new Uint32Array(size)
    this.#bands = new Uint8Array(size)
  }

  met(entry: number): number {
    return this.found[entry] ? Math.min(1, this.#met[entry]! / WHOLE) : 0
  }

  tally(words: QueryWord[]): void {
    const { found, asked, foundForCode } = this
    const { starts, entry: entries, slot, share } = this.index.postings
    const codes = this.index.entries.code
    const [met, slots, touched] = [this.#met, this.#slots, this.#touched]
    for (let at = 0; at < this.#count; at++) found[touched[at]!] = 0
    foundForCode.fill(0)
    const total = weightOf(words)
    let count = 0
    for (const [position, { senses, weight }] of words.entries()) {
      const bit = 1 << position
      for (const { word, sureness } of senses) {
        const gain = (weight * sureness) / total
        for (let use = starts[word]!, end = starts[word + 1]!; use < end; use++) {
          const entry = entries[use]!
          const before = found[entry]!
          if (before & bit) continue
          if (before === 0) {
            touched[count++] = entry
            asked[entry] = met[entry] = slots[entry] = 0
          }
          found[entry] = before | bit
          asked[entry]! += share[use] ? gain : gain * WORTH_OF_MODIFIER
          const slotBit = 1 << slot[use]!
          if (!(slots[entry]! & slotBit)) met[entry]! += share[use]!
          slots[entry]! |= slotBit
          if (codes[entry] !== NONE) foundForCode[codes[entry]!]! |= bit
        }
      }
    }
    this.#count = count
  }

  /** About the `wanted` best of the entries that `accepts` takes, in no order. A histogram spares sorting them all. */
  best(wanted: number, accepts: (entry: number) => boolean): number[] {
    const [touched, bands, met, asked] = [this.#touched, this.#bands, this.#met, this.asked]
    const sizes = new Uint32Array(BANDS)
    for (let at = 0; at < this.#count; at++) {
      const entry = touched[at]!
      const rough = asked[entry]! * (0.45 + 0.55 * Math.min(1, met[entry]! / WHOLE))
      bands[at] = accepts(entry) ? Math.ceil(rough * (BANDS - 2)) : 0
      sizes[bands[at]!]!++
    }
    let lowest = BANDS - 1
    let above = 0
    for (; lowest > 1 && above + sizes[lowest]! < wanted; lowest--) above += sizes[lowest]!
    const chosen: number[] = []
    let room = 2 * wanted - above
    for (let at = 0; at < this.#count; at++) {
      if (bands[at]! > lowest || (bands[at] === lowest && room-- > 0)) chosen.push(touched[at]!)
    }
    return chosen
  }
}
