import { max, quantileSorted } from 'd3-array'

const EXACT_BITS = 53

/** Columns laid side by side in the bits of one double a row, so that one addition sums them all. */
interface Lane {
  packed: number[]
  bits: number
  /** One for each resample. */
  sums: Float64Array
  fields: { column: number; unit: number; size: number }[]
}

// Negative zero is a fraction to V8, like the values that will be added to it.
const emptyLane = (rows: number, resamples: number): Lane => ({
  packed: Array.from({ length: rows }, () => -0),
  bits: 0,
  sums: new Float64Array(resamples),
  fields: [],
})

function pack(columns: number[][], resamples: number): Lane[] {
  const lanes: Lane[] = []
  for (const [index, column] of columns.entries()) {
    const greatestTotal = (max(column) ?? 0) * column.length
    if (!greatestTotal) continue
    const bits = greatestTotal.toString(2).length
    const lane = lanes.find((one) => one.bits + bits <= EXACT_BITS) ?? emptyLane(column.length, resamples)
    if (!lane.bits) lanes.push(lane)
    // As fractions: V8 checks every sum of whole numbers for overflow, which takes five times as long.
    const unit = 2 ** (lane.bits - EXACT_BITS)
    for (const [row, count] of column.entries()) (lane.packed[row] as number) += count * unit
    lane.fields.push({ column: index, unit, size: 2 ** bits })
    lane.bits += bits
  }
  return lanes
}

const fieldOf = (sum: number, unit: number, size: number): number =>
  Math.floor(sum / unit) - Math.floor(sum / unit / size) * size

function sumAt(values: number[], rows: number[]): number {
  const value = (at: number) => values[rows[at] as number] as number
  let sum = 0
  let at = 0
  // Four rows a step, because each addition to the sum waits for the last.
  for (; at + 3 < rows.length; at += 4) sum += value(at) + value(at + 1) + (value(at + 2) + value(at + 3))
  for (; at < rows.length; at++) sum += value(at)
  return sum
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
  const rows = Array.from(columns[0] ?? [], () => 0)
  const lanes = pack(columns, resamples)
  const generator = Int32Array.of(seed)
  for (let resample = 0; resample < resamples; resample++) {
    drawRows(rows, generator)
    for (const { packed, sums } of lanes) sums[resample] = sumAt(packed, rows)
  }
  const totals = columns.map(() => new Float64Array(resamples))
  for (const { sums, fields } of lanes)
    for (const { column, unit, size } of fields) totals[column] = sums.map((sum) => fieldOf(sum, unit, size))
  return totals
}

/** The middle 95% of the resamples in which the statistic exists. */
export function percentileInterval(statistics: Float64Array): [number, number] | null {
  const sorted = Array.from(statistics.filter((value) => !Number.isNaN(value)).sort())
  const [low, high] = [0.025, 0.975].map((share) => quantileSorted(sorted, share))
  return low === undefined || high === undefined ? null : [low, high]
}
