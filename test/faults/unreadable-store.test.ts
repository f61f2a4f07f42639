import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { NO_KEYRING, noteOf, openBackend, PASSPHRASE, startBackend } from '../support/backend.ts'
import { openRaw, storeFilesIn, useCopyOf, useWorkstation } from '../support/store-files.ts'

async function closedStore() {
  const first = useWorkstation()
  const id = await (await openBackend()).signed(noteOf('A-1'))
  const home = useCopyOf(first)
  const db = openRaw(home)
  const pageOf = db.prepare('SELECT name, rootpage FROM sqlite_schema').raw().all()
  db.close()
  return { home, id, path: join(home, 'cases.db'), pageOf: new Map(pageOf) }
}

function flipByte(path, at) {
  const bytes = readFileSync(path)
  bytes[at] ^= 1
  writeFileSync(path, bytes)
}

function markAsNewer({ home }) {
  const db = openRaw(home)
  db.pragma('user_version = 999')
  db.close()
}

test.each([
  ['a lost keyring', /keyring did not release/, () => NO_KEYRING],
  ['another key', /key is not the right one/, () => ({ keyringUnwrap: async () => '0'.repeat(64) })],
  ['a lost key file', /key file .* missing or damaged/, ({ home }) => rmSync(join(home, 'cases.key'))],
  ['a damaged key file', /key file .* missing or damaged/, ({ home }) => truncateSync(join(home, 'cases.key'), 20)],
  ['a lost store', /missing or empty/, ({ path }) => rmSync(path)],
  ['an emptied store', /missing or empty/, ({ path }) => truncateSync(path, 0)],
  ['a store cut to one byte', /missing or empty/, ({ path }) => truncateSync(path, 1)],
  ['a store cut short', /is damaged/, ({ path }) => truncateSync(path, 20_000)],
  ['a changed first page', /is damaged/, ({ path }) => flipByte(path, 500)],
  ['a store from a newer version', /newer Leadterm/, markAsNewer],
])('%s is named, and no file of the store changes', async (_fault, problem, cause) => {
  const store = await closedStore()
  const { ask, request, paste } = startBackend(cause(store))
  const before = storeFilesIn(store.home)
  expect(await ask('session.start')).toEqual({ state: 'unreadable', problem: expect.stringMatching(problem) })
  expect(await request('session.unlock', { passphrase: PASSPHRASE })).toHaveProperty('error')
  await ask('session.workWithoutSaving')
  await paste(noteOf('A-2'))
  expect(storeFilesIn(store.home)).toEqual(before)
})

test.each(['documents', 'coding_queue'])('a changed page of %s is named when it is read', async (table) => {
  const { path, id, pageOf } = await closedStore()
  flipByte(path, pageOf.get(table) * 4096 - 1000)
  const { ask, titles } = await openBackend()
  expect(await titles()).toEqual(['Test A-1'])
  await expect(
    ask(table === 'documents' ? 'cases.get' : 'runs.cancelBatch', table === 'documents' ? { id } : undefined),
  ).rejects.toThrow(/is damaged.*Restore a backup/)
})

test('a wrong passphrase changes no file', async () => {
  const first = useWorkstation()
  await (await openBackend(NO_KEYRING)).ask('session.unlock', { passphrase: PASSPHRASE })
  const home = useCopyOf(first)
  const before = storeFilesIn(home)
  const { ask } = await openBackend(NO_KEYRING)
  await expect(ask('session.unlock', { passphrase: `${PASSPHRASE}.` })).rejects.toThrow('does not unlock')
  expect(storeFilesIn(home)).toEqual(before)
})
