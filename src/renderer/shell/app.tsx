import './shell.css'
import { Activity } from 'react'
import { Notices } from './notices.tsx'
import { useSession } from './session.ts'
import { UnlockScreen } from './unlock-screen.tsx'
import { Workbench } from './workbench.tsx'

export function App() {
  const { session, behindLock } = useSession()
  const open = session?.state === 'open' ? session : behindLock
  return (
    <>
      {session && session.state !== 'open' && <UnlockScreen session={session} />}
      {/* Hidden and not removed, so that a half-typed addendum outlasts the lock. A notice may name a patient too. */}
      <Activity mode={session?.state === 'paused' ? 'hidden' : 'visible'}>
        {open && <Workbench session={open} />}
        <Notices />
      </Activity>
    </>
  )
}
