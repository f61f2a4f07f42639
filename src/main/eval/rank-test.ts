import { rank, sum } from 'd3-array'
import type { RankTest } from '../../shared/evaluation/report.ts'

/** As in SciPy, the test is exact when there are no ties and a sample is no larger than this. */
const EXACT_UP_TO = 8

/** P(Z > z) for a standard normal: a series near the mean, and Laplace's continued fraction in the tails. */
function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z)
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)
  let nested = z < 2 ? 1 : z
  for (let depth = 200; depth > 0; depth--) nested = z < 2 ? 1 + (nested * z * z) / (2 * depth + 1) : z + depth / nested
  return z < 2 ? 0.5 - density * z * nested : density / nested
}

/** P(U ≤ u). The orderings that give each U are the coefficients of a Gaussian binomial. */
function exactLowerTail(u: number, smaller: number, larger: number): number {
  const ways = Array.from({ length: u + 1 }, (_, at) => (at ? 0n : 1n))
  let orderings = 1n
  for (let size = 1; size <= smaller; size++) {
    for (let at = u; at >= larger + size; at--) (ways[at] as bigint) -= ways[at - larger - size] as bigint
    for (let at = size; at <= u; at++) (ways[at] as bigint) += ways[at - size] as bigint
    orderings = (orderings * BigInt(larger + size)) / BigInt(size)
  }
  return Number(ways.reduce((total: bigint, count) => total + count, 0n)) / Number(orderings)
}

/** The one-sided Mann-Whitney U test that `first` tends to be smaller than `second`, with Cliff's delta. */
export function rankTest(first: number[], second: number[]): RankTest | null {
  const pairs = first.length * second.length
  if (!pairs) return null
  const all = [...first, ...second]
  const lowestRanks = rank(all)
  const tied = Map.groupBy(lowestRanks, (lowest) => lowest)
  const rankSum = sum(lowestRanks.subarray(0, first.length), (at) => at + ((tied.get(at)?.length ?? 0) + 1) / 2)
  const u = rankSum - (first.length * (first.length + 1)) / 2
  const smaller = Math.min(first.length, second.length)
  const tieTerm = sum(tied.values(), ({ length }) => length ** 3 - length)
  const spread = Math.sqrt((pairs / 12) * (all.length + 1 - tieTerm / (all.length * (all.length - 1))))
  const p =
    !tieTerm && smaller <= EXACT_UP_TO
      ? exactLowerTail(u, smaller, all.length - smaller)
      : normalTail((pairs / 2 - u - 0.5) / spread)
  return { u, p, cliffsDelta: 1 - (2 * u) / pairs }
}
