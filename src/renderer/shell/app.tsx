import './shell.css'
import { Notices } from './notices.tsx'
import { useSession } from './session.ts'
import { UnlockScreen } from './unlock-screen.tsx'
import { Workbench } from './workbench.tsx'

export function App() {
  const { session } = useSession()
  return (
    <>
      {session && (session.state === 'open' ? <Workbench session={session} /> : <UnlockScreen session={session} />)}
      <Notices />
    </>
  )
}
