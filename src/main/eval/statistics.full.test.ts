import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { python } from '../../../scripts/setup/python.mjs'
import { attempt, gold } from '../../../test/support/evaluation.ts'
import { accuracyOf, f1Difference, tally } from './accuracy.ts'
import { percentileInterval } from './bootstrap.ts'
import { judge } from './outcome.ts'
import { rankTest } from './rank-test.ts'

function scipy(expression, data) {
  const program = `import json, sys, numpy as np; from scipy import stats; data = json.load(sys.stdin); print(json.dumps(${expression}))`
  return JSON.parse(execFileSync(python, ['-c', program], { input: JSON.stringify(data), encoding: 'utf8' }))
}

it("gives SciPy's Mann-Whitney U and p, exact and asymptotic, with ties and far into the tail", () => {
  const sample = (max) => fc.array(fc.nat(max), { minLength: 1, maxLength: 25, size: 'max' })
  const range = (from, length) => Array.from({ length }, (_, at) => from + at)
  const pairs = [
    ...fc.sample(fc.tuple(sample(1e9), sample(1e9))),
    ...fc.sample(fc.tuple(sample(8), sample(10))),
    [range(0, 300), range(200, 300)],
    [range(100.5, 8), range(0, 400)],
  ]
  const expected = scipy("[list(stats.mannwhitneyu(*pair, alternative='less')) for pair in data]", pairs)
  for (const [at, [first, second]] of pairs.entries()) {
    const { u, p } = rankTest(first, second)
    expect(u).toBe(expected[at][0])
    expect(p / expected[at][1]).toBeCloseTo(1, 10)
  }
})

it("takes NumPy's percentiles", () => {
  const values = fc.sample(fc.nat(), 999)
  const expected = scipy('np.percentile(data, [2.5, 97.5]).tolist()', values)
  for (const [end, value] of percentileInterval(Float64Array.from(values)).entries())
    expect(value / expected[end]).toBeCloseTo(1, 12)
})

it("gives SciPy's bootstrap intervals, single and paired, to within resampling error", () => {
  const codes = fc.subarray([...'ABCDEFGH'].map((letter) => `${letter}10`))
  const notes = fc.sample(fc.tuple(codes, codes, codes), 150)
  const arms = [1, 2].map((arm) => notes.map((note, at) => judge(gold(String(at), note[0]), attempt(note[arm]))))
  const columns = arms.flatMap((outcomes) => [
    outcomes.map(({ hits }) => 2 * hits.length),
    outcomes.map(({ hits, misses, falseCodes }) => 2 * hits.length + misses.length + falseCodes.length),
  ])
  const interval = (statistic) =>
    `list(stats.bootstrap(data, lambda a, b, c, d, axis: ${statistic}, paired=True, n_resamples=10000, method='percentile', rng=1).confidence_interval)`
  const f1 = 'a.sum(axis) / b.sum(axis)'
  const expected = scipy(`${interval(f1)} + ${interval(`${f1} - c.sum(axis) / d.sum(axis)`)}`, columns)
  const [first, second] = arms.map((outcomes) => tally(outcomes, { paper: false, seed: 1 }))
  const ours = [...accuracyOf(first).all.f1.interval, ...f1Difference(first, second).all.interval]
  for (const [at, end] of ours.entries()) expect(Math.abs(end - expected[at])).toBeLessThan(0.003)
})
