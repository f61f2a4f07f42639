import type { releasesContract } from '../../../shared/contract/releases.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { readSitePolicy, saveSitePolicy } from '../../settings/site-policy.ts'
import type { Context } from '../context.ts'

export const releaseHandlers = ({ host, librarian }: Context): Handlers<typeof releasesContract> => ({
  'releases.check': () => host.releases('check'),
  'releases.prepare': () => librarian.prepareAll(),
  'releases.add': async ({ from, year }) => {
    if (from === 'download') return librarian.add({ from, year })
    const title = 'Choose the official ICD-10-CM files'
    const paths = await host.chooseFiles({ title, many: true, folder: from === 'folder' })
    return paths.length ? librarian.add({ from: 'files', paths }) : null
  },
  'releases.cancel': () => host.releases('cancel'),
  'policy.get': readSitePolicy,
  'policy.save': async (policy) => {
    await saveSitePolicy(policy)
    void host.emit('releases.changed', undefined)
  },
})
