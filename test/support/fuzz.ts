import fc from 'fast-check'

const seconds = Number(process.env.LEADTERM_FUZZ_SECONDS)

/** A few seeded runs, or with `LEADTERM_FUZZ_SECONDS` as many as fit in that time, from a new seed. */
export async function fuzz(numRuns, ...property) {
  const timeBoxed = { seed: Date.now(), numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
  const details = await fc.check(fc.asyncProperty(...property), seconds ? timeBoxed : { numRuns })
  if (details.failed)
    throw new Error(`${fc.defaultReportMessage(details).slice(0, 3000)}\n${details.errorInstance?.stack}`)
  if (seconds) console.info(`${details.numRuns} runs from seed ${details.seed}`)
}

export const FUZZ_TIMEOUT = { timeout: 120_000 + (seconds || 0) * 1000 }

/** A `Failure` is whole sentences that end in a full stop, which a bug's or a library's message is not. */
export const FOR_A_USER = /^(?!.*(?:undefined|\[object |NaN)).*\.$/s

const MARKS = [...'<>{}[]"\\|^~&,;\t\r\n\0-/:0 ', '9'.repeat(30), 'null', '__proto__', '\uFEFF', '😀', '&#0;']

/** The bytes with a few pieces cut, repeated or overwritten. */
export function mutationsOf(sample) {
  const original = Buffer.from(sample)
  const insert = fc.oneof(
    fc.constantFrom(...MARKS),
    fc.uint8Array({ maxLength: 3 }),
    fc.constant(''),
    fc.constant(null),
  )
  const edit = fc.record({ at: fc.noBias(fc.nat(original.length)), length: fc.nat(20), insert })
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((bytes, { at, length, insert }) => {
      const middle = insert === null ? bytes.subarray(Math.max(0, at - 40), at + length) : Buffer.from(insert)
      return Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(at + length)])
    }, original),
  )
}
