import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { noteOf, openBackend, PASSPHRASE, startBackend } from '../../../test/support/backend.ts'
import { useWorkstation } from '../../../test/support/store-files.ts'

test('while locked, nothing is answered and no other door opens', async () => {
  useWorkstation()
  const { ask, paste, titles } = await openBackend()
  await paste(noteOf('A-1'))
  await expect(ask('session.lock')).rejects.toThrow('needs a passphrase')
  await ask('privacy.setPassphrase', { current: '', passphrase: PASSPHRASE })
  await ask('session.lock')
  const waiting = titles()
  for (const name of ['session.start', 'session.workWithoutSaving'])
    expect(await ask(name)).toEqual({ state: 'paused' })
  await expect(ask('session.restore', { passphrase: PASSPHRASE, replace: true })).rejects.toThrow('locked')
  await expect(ask('session.unlock', { passphrase: 'not the passphrase' })).rejects.toThrow('does not unlock')
  expect(await Promise.race([waiting, setTimeout(50, 'unanswered')])).toBe('unanswered')
  expect(await startBackend().ask('session.start')).toEqual({ state: 'locked' })

  await ask('session.unlock', { passphrase: PASSPHRASE })
  expect(await waiting).toEqual(['Test A-1'])
  await expect(ask('privacy.setPassphrase', { current: '', passphrase: PASSPHRASE })).rejects.toThrow('does not unlock')
})

test("the administrator's idle lock moves a keyring's store under a passphrase, with its cases", async () => {
  const home = useWorkstation()
  await (await openBackend()).paste(noteOf('A-1'))
  writeFileSync(join(home, 'policy.json'), '{"idleLockMinutes": 5}')
  vi.stubEnv('LEADTERM_POLICY', join(home, 'policy.json'))
  const { ask, titles } = startBackend()
  expect(await ask('session.start')).toEqual({ state: 'choose-passphrase', required: true })
  await expect(ask('session.workWithoutSaving')).rejects.toThrow('requires the idle lock')
  await ask('session.unlock', { passphrase: PASSPHRASE })
  expect(await titles()).toEqual(['Test A-1'])
  expect(await ask('privacy.status')).toMatchObject({ hasPassphrase: true, idleLockMinutes: 5 })
})
