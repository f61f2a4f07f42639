import { max, quantileSorted, range } from 'd3-array'

const EXACT_BITS = 53

/** Columns laid side by side in the bits of one double a row, so that one addition sums them all. */
interface Lane {
  packed: number[]
  bits: number
  fields: { totals: Float64Array; unit: number; size: number }[]
}

// Negative zero is a fraction to V8, like the values that will be added to it.
const emptyLane = (rows: number): Lane => ({ packed: Array.from({ length: rows }, () => -0), bits: 0, fields: [] })

function pack(columns: number[][], totals: Float64Array[]): Lane[] {
  const lanes: Lane[] = []
  for (const [index, column] of columns.entries()) {
    const greatestTotal = (max(column) ?? 0) * column.length
    if (!greatestTotal) continue
    const bits = greatestTotal.toString(2).length
    const lane = lanes.find((one) => one.bits + bits <= EXACT_BITS) ?? emptyLane(column.length)
    if (!lane.bits) lanes.push(lane)
    // As fractions: V8 checks every sum of whole numbers for overflow, which takes five times as long.
    const unit = 2 ** (lane.bits - EXACT_BITS)
    for (const [row, count] of column.entries()) (lane.packed[row] as number) += count * unit
    lane.fields.push({ totals: totals[index] as Float64Array, unit, size: 2 ** bits })
    lane.bits += bits
  }
  return lanes
}

function unpack({ fields }: Lane, sum: number, resample: number): void {
  for (const { totals, unit, size } of fields) {
    const fromHereUp = Math.floor(sum / unit)
    totals[resample] = fromHereUp - Math.floor(fromHereUp / size) * size
  }
}

/** Four lanes at once, because each addition to a single sum would wait for the last. */
function sumFour(lanes: [Lane, Lane, Lane, Lane], rows: number[], resample: number): void {
  const [{ packed: a }, { packed: b }, { packed: c }, { packed: d }] = lanes
  let sumA = 0
  let sumB = 0
  let sumC = 0
  let sumD = 0
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number
    sumA += a[row] as number
    sumB += b[row] as number
    sumC += c[row] as number
    sumD += d[row] as number
  }
  unpack(lanes[0], sumA, resample)
  unpack(lanes[1], sumB, resample)
  unpack(lanes[2], sumC, resample)
  unpack(lanes[3], sumD, resample)
}

/** Fills `rows` by Mulberry32 and keeps its state. A library call for each draw would cost more than the sums. */
function drawRows(rows: number[], generator: Int32Array): void {
  const scale = rows.length / 2 ** 30
  let state = generator[0] as number
  for (let at = 0; at < rows.length; at++) {
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 15), state | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    rows[at] = (((bits ^ (bits >>> 14)) >>> 2) * scale) | 0
  }
  generator[0] = state
}

/**
 * Each column's total in each resample of the rows, which are counts. A seed always draws the same rows,
 * so totals from separate calls on the same notes are paired.
 */
export function resampledTotals(columns: number[][], resamples: number, seed: number): Float64Array[] {
  const totals = columns.map(() => new Float64Array(resamples))
  const rows = Array.from(columns[0] ?? [], () => 0)
  const lanes = pack(columns, totals)
  const lane = (at: number) => lanes[at] ?? emptyLane(rows.length)
  const fours = range(0, lanes.length, 4).map((at): [Lane, Lane, Lane, Lane] => [
    lane(at),
    lane(at + 1),
    lane(at + 2),
    lane(at + 3),
  ])
  const generator = Int32Array.of(seed)
  for (let resample = 0; resample < resamples; resample++) {
    drawRows(rows, generator)
    for (const four of fours) sumFour(four, rows, resample)
  }
  return totals
}

/** The middle 95% of the resamples in which the statistic exists. */
export function percentileInterval(statistics: Float64Array): [number, number] | null {
  const sorted = Array.from(statistics.filter((value) => !Number.isNaN(value)).sort())
  const [low, high] = [0.025, 0.975].map((share) => quantileSorted(sorted, share))
  return low === undefined || high === undefined ? null : [low, high]
}
