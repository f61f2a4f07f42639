import fc from 'fast-check'
import { expect, it } from 'vitest'
import { percentileInterval, resampledTotals } from './bootstrap.ts'
import { rankTest } from './rank-test.ts'

it('sums packed columns exactly as it sums each alone', () => {
  const table = fc.integer({ min: 1, max: 30 }).chain((rows) => {
    const column = fc.array(fc.oneof(fc.nat(3), fc.nat(1e6)), { minLength: rows, maxLength: rows })
    return fc.array(column, { minLength: 1, maxLength: 12 })
  })
  fc.assert(
    fc.property(table, fc.nat(), (columns, seed) => {
      expect(resampledTotals(columns, 20, seed)).toEqual(columns.map((one) => resampledTotals([one], 20, seed)[0]))
    }),
  )
})

it('draws as many rows as there are, evenly', () => {
  const [rows, first, last] = resampledTotals(
    [
      [1, 1, 1, 1, 1],
      [1, 0, 0, 0, 0],
      [0, 0, 0, 0, 1],
    ],
    10_000,
    1,
  )
  expect(new Set(rows)).toEqual(new Set([5]))
  for (const draws of [first, last]) expect(draws.reduce((a, b) => a + b) / 10_000).toBeCloseTo(1, 1)
})

it('takes the interval over the resamples in which the statistic exists', () => {
  expect(percentileInterval(Float64Array.of(100, Number.NaN, 0))).toEqual([2.5, 97.5])
  expect(percentileInterval(Float64Array.of(Number.NaN))).toBeNull()
})

it("gives the U and Cliff's delta that counting every pair gives", () => {
  const sample = fc.array(fc.nat(12), { minLength: 1, maxLength: 15 })
  fc.assert(
    fc.property(sample, sample, (first, second) => {
      const signs = first.flatMap((a) => second.map((b) => Math.sign(b - a)))
      const { u, p, cliffsDelta } = rankTest(first, second)
      expect(u).toBe(signs.reduce((total, sign) => total + (1 - sign) / 2, 0))
      expect(cliffsDelta).toBeCloseTo(signs.reduce((a, b) => a + b) / signs.length, 12)
      expect(p >= 0 && p <= 1).toBe(true)
    }),
  )
})

it('has no test without both samples', () => {
  expect(rankTest([], [1])).toBeNull()
})
