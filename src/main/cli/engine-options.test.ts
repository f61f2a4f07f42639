import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'
import { scriptedModel } from '../../../test/support/scripted-run.ts'
import { engineOptionsFrom } from './engine-options.ts'

const folder = mkdtempSync(join(tmpdir(), 'leadterm-flags-'))
const file = join(folder, 'note.txt')
writeFileSync(file, 'Pneumonia.')
afterAll(() => rmSync(folder, { recursive: true }))

test('a loopback address needs no key, provider or model', async () => {
  const server = await scriptedModel([{ text: '{"codes": ["J18.9"]}' }])
  const { rows } = await leadterm([
    'code',
    file,
    '--engine',
    'direct',
    '--base-url',
    `${server.url}/v1`,
    '--time-limit',
    '0',
    '--json',
  ])
  expect(rows()).toMatchObject([{ status: 'complete', principal: 'J18.9', model: 'scripted' }])
  expect(server.requests[0].url).toBe('/v1/chat/completions')
})

test('a remote host is on only when the command names it', async () => {
  expect((await engineOptionsFrom({})).connection.approvedHost).toBeUndefined()
  expect((await engineOptionsFrom({ provider: 'anthropic' })).connection.approvedHost).toBe('api.anthropic.com')
})

test.each([
  [['--time-limit', 'soon'], /number of seconds/],
  [['--base-url', 'http://models.example'], /Plain HTTP/],
])('%j is a wrong call', async (flags, message) => {
  expect(await leadterm(['code', file, ...flags])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  })
})
