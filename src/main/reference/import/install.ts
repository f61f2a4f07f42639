import { setImmediate } from 'node:timers/promises'
import type { ReleaseInfo } from '../../../shared/book.ts'
import { listReleases } from '../releases.ts'
import { Draft, editionIn } from './draft.ts'
import type { ImportOptions, SourceFile } from './part.ts'
import { planImport } from './plan.ts'

function finish(draft: Draft): ReleaseInfo {
  draft.borrow(listReleases().filter(({ id }) => id <= draft.id))
  return draft.save()
}

/** Later releases take up a part that is newer than theirs, so the order of installing does not matter. */
function passOn(added: ReleaseInfo[]): void {
  for (const later of listReleases().reverse()) {
    const gains = added.some(
      ({ id, parts }) => id < later.id && parts.some(({ name, edition }) => (edition ?? '') > editionIn(later, name)),
    )
    if (!gains) continue
    const draft = new Draft(later.id)
    try {
      finish(draft)
    } finally {
      draft.close()
    }
  }
}

/** Installs every release that the files make up, oldest first. None is saved until all have been read. */
export async function installReleases(
  files: SourceFile[],
  { report, signal }: ImportOptions = {},
): Promise<ReleaseInfo[]> {
  const plan = planImport(
    files,
    listReleases().map(({ id }) => id),
  )
  for (const { file, edition } of plan.leftOut)
    report?.(`Left out ${file.name}: there is no ${edition} order file here`)
  // Reading a part blocks the thread, so a request to cancel is let in between parts.
  const checkCancelled = () => setImmediate().then(() => signal?.throwIfAborted())
  const drafts: Draft[] = []
  try {
    for (const release of plan.releases) {
      const draft = new Draft(release.id)
      drafts.push(draft)
      for (const partFile of release.files) {
        report?.(`${release.id}: reading ${partFile.part.label}`)
        await checkCancelled()
        if (!(await draft.load(partFile))) report?.(`Left out ${partFile.file.name}: it is newer than ${release.id}`)
      }
    }
    await checkCancelled()
    const added = drafts.map(finish)
    passOn(added)
    return added
  } finally {
    for (const draft of drafts) draft.close()
  }
}
