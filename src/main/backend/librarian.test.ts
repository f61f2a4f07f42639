import { existsSync, readdirSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { useEmptyHome } from '../../../test/support/scratch.ts'
import { smallRelease } from '../../../test/support/small-release.ts'
import { prepareRelease } from '../engines/prepare-release.ts'
import { CodeBook } from '../reference/code-book.ts'
import { installReleases } from '../reference/import/install.ts'
import { releasePath } from '../reference/releases.ts'
import { createBackend } from './backend.ts'

async function start(prepare) {
  const home = useEmptyHome()
  await installReleases(smallRelease())
  const host = { emit: vi.fn(), releases: vi.fn(async (_name, id) => prepare(id)) }
  return { home, host, request: createBackend(host).request }
}

test('searches wait for one preparation elsewhere, and the window is told of it', async () => {
  const { host, request } = await start((id) =>
    Promise.resolve().then(() => prepareRelease(new CodeBook(releasePath(id)))),
  )
  const replies = await Promise.all(['fever', 'cough'].map((query) => request('book.search', { query })))
  expect(replies.map(({ value }) => value[0].code)).toEqual(['R50.9', 'R05.9'])
  await request('releases.prepare')
  expect(host.releases).toHaveBeenCalledTimes(1)
  expect(host.emit.mock.calls[0][1].preparing).toEqual(['FY2026'])
  expect(host.emit.mock.lastCall[1].preparing).toEqual([])
})

test('a damaged index is built again elsewhere, by the first search that meets it', async () => {
  const prepare = (id) => prepareRelease(new CodeBook(releasePath(id)))
  const { home, host, request } = await start(prepare)
  prepare('FY2026')
  for (const name of readdirSync(join(home, 'derived'))) truncateSync(join(home, 'derived', name), 100)
  expect((await request('book.search', { query: 'fever' })).value[0].code).toBe('R50.9')
  expect(host.releases).toHaveBeenCalledTimes(1)
})

test('the store never builds an index that was not saved', async () => {
  const { home, request } = await start(() => {})
  expect((await request('book.search', { query: 'fever' })).error).toContain('cannot be saved')
  expect(existsSync(join(home, 'derived'))).toBe(false)
})
