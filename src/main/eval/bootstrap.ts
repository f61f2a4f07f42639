import { max, quantileSorted } from 'd3-array'

const EXACT_BITS = 53

/** Columns laid side by side in the bits of one double a row, so that one addition sums them all. */
interface Lane {
  packed: Float64Array
  bits: number
  fields: { totals: Float64Array; unit: number; size: number }[]
}

function pack(columns: number[][], totals: Float64Array[]): Lane[] {
  const lanes: Lane[] = []
  for (const [index, column] of columns.entries()) {
    const greatestTotal = (max(column) ?? 0) * column.length
    if (!greatestTotal) continue
    const bits = greatestTotal.toString(2).length
    let lane = lanes.find((one) => one.bits + bits <= EXACT_BITS)
    if (!lane) {
      lane = { packed: new Float64Array(column.length), bits: 0, fields: [] }
      lanes.push(lane)
    }
    const unit = 2 ** lane.bits
    lane.packed = lane.packed.map((value, row) => value + (column[row] as number) * unit)
    lane.fields.push({ totals: totals[index] as Float64Array, unit, size: 2 ** bits })
    lane.bits += bits
  }
  return lanes
}

function sumAt(values: Float64Array, rows: Int32Array): number {
  // Four sums, because each addition to a single one would wait for the last.
  let a = 0
  let b = 0
  let c = 0
  let d = 0
  let at = 0
  for (; at + 3 < rows.length; at += 4) {
    a += values[rows[at] as number] as number
    b += values[rows[at + 1] as number] as number
    c += values[rows[at + 2] as number] as number
    d += values[rows[at + 3] as number] as number
  }
  for (; at < rows.length; at++) a += values[rows[at] as number] as number
  return a + b + c + d
}

/** Fills `rows` by Mulberry32 and returns its next state. A library call for each draw would cost more than the sums. */
function drawRows(rows: Int32Array, from: number): number {
  const scale = rows.length / 2 ** 32
  let state = from | 0
  for (let at = 0; at < rows.length; at++) {
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 15), state | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    rows[at] = ((bits ^ (bits >>> 14)) >>> 0) * scale
  }
  return state
}

/**
 * Each column's total in each resample of the rows, which are counts. A seed always draws the same rows,
 * so totals from separate calls on the same notes are paired.
 */
export function resampledTotals(columns: number[][], resamples: number, seed: number): Float64Array[] {
  const totals = columns.map(() => new Float64Array(resamples))
  const lanes = pack(columns, totals)
  const rows = new Int32Array(columns[0]?.length ?? 0)
  let state = seed
  for (let resample = 0; resample < resamples; resample++) {
    state = drawRows(rows, state)
    for (const { packed, fields } of lanes) {
      const sum = sumAt(packed, rows)
      for (const field of fields) field.totals[resample] = Math.floor(sum / field.unit) % field.size
    }
  }
  return totals
}

/** The middle 95% of the resamples in which the statistic exists. */
export function percentileInterval(statistics: Float64Array): [number, number] | null {
  const sorted = Array.from(statistics.filter((value) => !Number.isNaN(value)).sort())
  const [low, high] = [0.025, 0.975].map((share) => quantileSorted(sorted, share))
  return low === undefined || high === undefined ? null : [low, high]
}
