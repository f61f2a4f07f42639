// 10,000 resamples of 1,000 notes, for the 24 counts of one engine's report, against vectorised NumPy.
// Both run on one thread and are timed in processor time, which other work on the machine disturbs least.
// Run with `npm run -s script -- test/bench/bootstrap.ts`.
import { execFileSync } from 'node:child_process'
import { randomLcg, randomPoisson } from 'd3-random'
import { ensurePython, python } from '../../scripts/setup/python.mjs'
import { resampledTotals } from '../../src/main/eval/bootstrap.ts'

const NOTES = 1000
const RESAMPLES = 10_000
const ROUNDS = 7
// Hits, misses and false codes a note in each group: all codes, three rarities, and the same for multi-step codes.
const MEANS = [12, 6, 4, 2, 2, 1, 4, 2, 1, 6, 2, 2, 0.6, 0.6, 0.3, 0.3, 0.3, 0.1, 0.2, 0.2, 0.1, 0.1, 0.1, 0.1]

const NUMPY = `
import json, sys, time, numpy as np
counts = np.array(json.load(sys.stdin), dtype=np.float32).T
rng, n = np.random.default_rng(1), len(counts)
def totals(resamples):
    rows = rng.integers(0, n, (resamples, n)) + n * np.arange(resamples)[:, None]
    return np.bincount(rows.ravel(), minlength=rows.size).reshape(rows.shape).astype(np.float32) @ counts
def timed(batch):
    start = time.process_time()
    np.concatenate([totals(batch) for _ in range(${RESAMPLES} // batch)])
    return 1000 * (time.process_time() - start)
print(json.dumps([min(timed(batch) for _ in range(${ROUNDS})) for batch in (${RESAMPLES}, 100)]))`

ensurePython()
const poisson = randomPoisson.source(randomLcg(1))
const columns = MEANS.map((mean) => Array.from({ length: NOTES }, poisson(mean)))
const times = Array.from({ length: ROUNDS }, () => {
  const start = process.cpuUsage()
  resampledTotals(columns, RESAMPLES, 1)
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1000
})
const ours = Math.min(...times)
const [whole, batched] = JSON.parse(
  execFileSync(python, ['-c', NUMPY], {
    input: JSON.stringify(columns),
    env: { ...process.env, OMP_NUM_THREADS: '1' },
  }),
)
console.table(
  Object.entries({ Leadterm: ours, 'NumPy, one array': whole, 'NumPy, cache-sized batches': batched }).map(
    ([name, ms]) => ({ name, ms: Math.round(ms), "Leadterm's time over this": Number((ours / ms).toFixed(2)) }),
  ),
)
