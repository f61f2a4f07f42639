import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { NO_KEYRING, openBackend, PASSPHRASE } from '../../../test/support/backend.ts'
import { useCopyOf } from '../../../test/support/store-files.ts'
import { contentsOf, FORMATS, folderOfFormat } from '../../../test/support/stored-format.ts'
import { CASE_STATUSES } from '../../shared/case.ts'
import { Store } from './store.ts'
import { readWrappedKey, storePath, unwrapWithPassphrase } from './store-key.ts'

const schemaOf = (store) => store.all('SELECT type, name, sql FROM sqlite_schema ORDER BY name')

test.each(FORMATS)('a stored file of format %i opens with all that it held', async (format) => {
  useCopyOf(folderOfFormat(format))
  const backend = await openBackend(NO_KEYRING)
  await backend.ask('session.unlock', { passphrase: PASSPHRASE })
  const contents = await contentsOf(backend)
  expect(contents).toEqual(JSON.parse(readFileSync(join(folderOfFormat(format), 'contents.json'), 'utf8')))
  expect(new Set(contents.worklist.cases.map(({ status }) => status))).toEqual(new Set(CASE_STATUSES))

  // This fails if a migration is edited where one should have been added.
  const migrated = new Store({ path: storePath(), key: unwrapWithPassphrase(readWrappedKey(), PASSPHRASE) })
  expect(schemaOf(migrated)).toEqual(schemaOf(new Store()))
  migrated.close()
})
