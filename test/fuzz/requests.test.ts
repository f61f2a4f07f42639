import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { contract } from '../../src/shared/contract/index.ts'
import { noteOf, openBackend } from '../support/backend.ts'
import { FOR_A_USER, FUZZ_TIMEOUT, fuzz } from '../support/fuzz.ts'
import { folderOf } from '../support/scratch.ts'
import { openRaw, useWorkstation } from '../support/store-files.ts'

/** These are slow, end the run for the others, or need the real engine process. They have tests of their own. */
const LEFT_OUT = [
  'privacy.erase',
  'models.ask',
  'evaluations.start',
  'session.lock',
  'session.unlock',
  'privacy.setPassphrase',
  'privacy.backUp',
]
const TEXTS = [
  'J18.9',
  'E87.6',
  'I10',
  'J18',
  'pneumonia',
  '',
  ' ',
  '\0',
  '"*',
  "' OR 1 --",
  '__proto__',
  'constructor',
  '\uD83D',
]

/** Values that a schema accepts, so that they reach the handler. */
function valuesOf(schema, ids) {
  const of = (inner) => valuesOf(inner, ids)
  const { type, format, properties, required = [], minimum = -5, maximum = 5000 } = schema
  if ('const' in schema) return fc.constant(schema.const)
  if (schema.enum) return fc.constantFrom(...schema.enum)
  if (schema.anyOf ?? schema.oneOf) return fc.oneof(...(schema.anyOf ?? schema.oneOf).map(of))
  if (properties) {
    const fields = Object.entries(properties).map(([name, inner]) => [name, of(inner)])
    return fc.record(Object.fromEntries(fields), { requiredKeys: required })
  }
  if (type === 'object') return fc.dictionary(fc.constantFrom(...TEXTS), of(schema.additionalProperties))
  if (type === 'array') return fc.array(of(schema.items ?? {}), { maxLength: 3 })
  if (format === 'uuid') return fc.constantFrom(...ids)
  if (format === 'date') return fc.constantFrom('2026-03-06', '0001-01-01', '9999-12-31', '2024-02-29')
  if (type === 'string') return fc.oneof(fc.constantFrom(...TEXTS), fc.string({ unit: 'binary' }))
  if (type === 'integer' || type === 'number') return fc.integer({ min: Math.ceil(minimum), max: Math.floor(maximum) })
  return type === 'boolean' ? fc.boolean() : fc.constant(type === 'null' ? null : undefined)
}

test('any request gets a value or a cause, and none changes a signed version', FUZZ_TIMEOUT, async () => {
  const home = useWorkstation()
  // The engine and release processes are stand-ins, so no request can reach a model or start a download.
  const { request, ask, paste, signed, dialogs } = await openBackend()
  const baseUrl = 'http://127.0.0.1:1001'
  await ask('settings.change', { baseUrl })
  dialogs.save = join(folderOf(), 'export')
  const kept = await signed(noteOf('A-1'))
  await ask('privacy.hold', { id: kept, reason: 'Audit' })
  const [version] = (await ask('cases.history', { id: kept })).versions
  const ids = [kept, await signed(noteOf('A-2')), await paste(noteOf('A-3')), crypto.randomUUID()]

  const requests = Object.entries(contract)
    .filter(([name]) => !LEFT_OUT.includes(name))
    .map(([name, { input }]) => {
      const valid = valuesOf(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }), ids)
      return fc.tuple(fc.constant(name), fc.oneof({ weight: 5, arbitrary: valid }, fc.anything()))
    })
  await fuzz(1000, fc.oneof(...requests, fc.tuple(fc.anything(), fc.anything())), async ([name, input]) => {
    const reply = await request(name, name === 'settings.change' ? { ...input, baseUrl } : input)
    if ('value' in reply) structuredClone(reply)
    else if (!reply.error.startsWith('Not accepted')) expect(reply.error).toMatch(FOR_A_USER)
  })

  expect((await ask('cases.history', { id: kept })).versions[0]).toEqual({ ...version, superseded: expect.anything() })
  const db = openRaw(home)
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual(['ok', []])
  db.close()
})
