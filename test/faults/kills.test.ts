import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { folderOf } from '../support/scratch.ts'
import { copyStore, openRaw, useWorkstation } from '../support/store-files.ts'

const KILLS = Number(process.env.LEADTERM_KILLS ?? 8)
const KINDS = ['edit', 'sign', 'export', 'import']

/** Kills the coder some microseconds after it has begun one kind of step for the nth time. */
async function liveAndDie(life, folder, { nth, microseconds }) {
  const child = spawn(process.execPath, ['test/faults/busy-coder.ts', life, folder], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  const steps = []
  for await (const line of createInterface(child.stdout)) {
    steps.push(JSON.parse(line))
    if (child.killed || steps.filter(({ kind, done }) => kind === KINDS[life % 4] && !done).length < nth) continue
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000)
    child.kill('SIGKILL')
  }
  await closed
  expect(child.killed).toBe(true)
  return steps
}

/** Each counts the rows of a change that is only half made. */
const HALF_MADE = [
  'cases WHERE id NOT IN (SELECT id FROM case_bodies) OR id NOT IN (SELECT case_id FROM documents)',
  `cases WHERE (status IN ('signed', 'exported')) != (id IN (SELECT case_id FROM versions))`,
  `cases WHERE (status IN ('signed', 'exported')) != (id IN (SELECT case_id FROM audit WHERE kind = 'signed'))`,
  `cases WHERE (status = 'exported') != (id IN (SELECT case_id FROM audit WHERE kind = 'exported'))`,
  `cases WHERE title LIKE 'K-%' AND id NOT IN (SELECT case_id FROM runs UNION SELECT case_id FROM coding_queue)`,
  `cases JOIN case_bodies USING (id) WHERE status != body ->> 'status'`,
  'status_counts WHERE count != (SELECT count(*) FROM cases WHERE status = status_counts.status)',
]

function expectNothingLost(db, folder, steps) {
  const one = (sql, ...values) =>
    db
      .prepare(sql)
      .pluck()
      .get(...values)
  expect(one('PRAGMA integrity_check')).toBe('ok')
  for (const rows of HALF_MADE) expect(one(`SELECT count(*) FROM ${rows}`), rows).toBe(0)
  for (const { kind, id, age, accounts = [], done } of steps) {
    const file = join(folder, `${id}.json`)
    const saved = id && JSON.parse(one('SELECT body FROM case_bodies WHERE id = ?', id))
    if (kind === 'export' && (saved.status === 'exported' || existsSync(file)))
      expect(JSON.stringify(JSON.parse(readFileSync(file, 'utf8')))).toContain('J18.9')
    if (!done) continue
    for (const account of accounts) expect(one('SELECT count(*) FROM cases WHERE account = ?', account)).toBe(1)
    if (kind === 'edit') {
      expect(saved.work.decisions.map(({ code }) => code)).toEqual(expect.arrayContaining(['J18.9', 'E87.6']))
      expect(saved.work.encounter.age).toBeGreaterThanOrEqual(age)
    }
    if (kind === 'sign') expect(saved.status).toMatch(/signed|exported/)
    if (kind === 'export') expect(saved.status).toBe('exported')
  }
}

test(`${KILLS} kills at random moments lose nothing that was answered`, { timeout: KILLS * 30_000 }, async () => {
  const home = useWorkstation()
  const [folder, copy] = [folderOf(), folderOf()]
  const moment = fc.record({ nth: fc.integer({ min: 1, max: 3 }), microseconds: fc.nat(4000) })
  const lastSteps = []
  for (const [life, when] of fc.sample(moment, { numRuns: KILLS, unbiased: true }).entries()) {
    const steps = await liveAndDie(life, folder, when)
    lastSteps.push(steps.at(-1).done ? 'between steps' : steps.at(-1).kind)
    // A copy is checked, so that the next life is the one to recover the real files.
    const db = openRaw(copyStore(home, copy))
    expectNothingLost(db, folder, steps)
    db.close()
  }
  console.info(
    'Killed during:',
    [...Map.groupBy(lastSteps, String)].map(([kind, all]) => `${kind} ${all.length}`),
  )
})
