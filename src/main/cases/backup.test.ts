import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { NO_KEYRING, noteOf, openBackend, PASSPHRASE, startBackend } from '../../../test/support/backend.ts'
import { folderOf } from '../../../test/support/scratch.ts'
import { storeFilesIn, useWorkstation } from '../../../test/support/store-files.ts'

async function backedUp() {
  const home = useWorkstation()
  const backend = await openBackend()
  const id = await backend.signed(noteOf('A-1', 'Marker phrase'))
  await backend.ask('privacy.hold', { id, reason: 'Audit' })
  await backend.ask('settings.change', { baseUrl: 'http://127.0.0.1:1001' })
  await backend.ask('settings.setKey', { key: 'sk-marker' })
  const path = join(folderOf(), 'cases.backup')
  Object.assign(backend.dialogs, { save: path, open: [path] })
  await backend.ask('privacy.backUp', { passphrase: PASSPHRASE })
  return { ...backend, home, id, path }
}

const wholeCase = ({ ask }, id) =>
  Promise.all(['cases.get', 'cases.history', 'privacy.keeping'].map((name) => ask(name, { id })))

test('a backup is encrypted, and restores on a workstation that has another keyring or none', async () => {
  const first = await backedUp()
  expect(readFileSync(first.path, 'latin1')).not.toMatch(/Marker|SQLite|sk-marker/)
  expect(readdirSync(join(first.path, '..'))).toEqual(['cases.backup'])
  const expected = await wholeCase(first, first.id)

  useWorkstation()
  const second = await openBackend(NO_KEYRING)
  second.dialogs.open = [first.path]
  expect(await second.ask('session.restore', { passphrase: PASSPHRASE, replace: false })).toEqual({})
  const restarted = await openBackend(NO_KEYRING)
  await restarted.ask('session.unlock', { passphrase: PASSPHRASE })
  expect(await wholeCase(restarted, first.id)).toEqual(expected)
  expect(await restarted.ask('settings.change', { baseUrl: 'http://127.0.0.1:1001' })).toMatchObject({ hasKey: false })
  expect(await restarted.ask('privacy.log')).toMatchObject([{ kind: 'restored' }])
})

test('a store that is there is only ever set aside, when asked, and still opens', async () => {
  const { ask, paste, titles } = await backedUp()
  await paste(noteOf('A-2'))
  await expect(ask('session.restore', { passphrase: PASSPHRASE, replace: false })).rejects.toThrow('already has')
  const { setAsideIn } = await ask('session.restore', { passphrase: PASSPHRASE, replace: true })
  expect(await titles()).toEqual(['Test A-1'])
  vi.stubEnv('LEADTERM_HOME', setAsideIn)
  expect(await (await openBackend()).titles()).toEqual(['Test A-1', 'Test A-2'])
})

test('a backup rescues a store whose keyring is lost', async () => {
  const { path } = await backedUp()
  const { ask, dialogs, titles } = startBackend(NO_KEYRING)
  expect(await ask('session.start')).toMatchObject({ state: 'unreadable' })
  dialogs.open = [path]
  await ask('session.restore', { passphrase: PASSPHRASE, replace: true })
  expect(await titles()).toEqual(['Test A-1'])
})

test('a wrong passphrase, or a backup that is cut, changed or no backup at all, changes nothing', async () => {
  const { ask, path, home, titles } = await backedUp()
  const good = readFileSync(path)
  const flipped = (at) => good.map((byte, index) => (index === at ? byte ^ 1 : byte))
  const before = storeFilesIn(home)
  for (const [bytes, passphrase, problem] of [
    [good, 'not the passphrase', 'does not unlock this backup'],
    [good.subarray(0, -1000), PASSPHRASE, 'not a whole Leadterm backup'],
    ['', PASSPHRASE, 'not a whole Leadterm backup'],
    [flipped(100), PASSPHRASE, 'is damaged. Choose another'],
    [flipped(good.length - 3000), PASSPHRASE, 'is damaged. Choose another'],
  ]) {
    writeFileSync(path, bytes)
    await expect(ask('session.restore', { passphrase, replace: true })).rejects.toThrow(problem)
    expect(storeFilesIn(home)).toEqual(before)
  }
  expect(await titles()).toEqual(['Test A-1'])
})

test('a backup needs a long passphrase, and cannot be saved over the store', async () => {
  const { ask, dialogs, home } = await backedUp()
  await expect(ask('privacy.backUp', { passphrase: 'short' })).rejects.toThrow('at least 12')
  dialogs.save = join(home, 'cases.db')
  await expect(ask('privacy.backUp', { passphrase: PASSPHRASE })).rejects.toThrow('Choose another folder')
})
