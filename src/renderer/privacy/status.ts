import { create } from 'zustand'
import type { PrivacyStatus } from '../../shared/contract/privacy.ts'
import { call } from '../api.ts'

export const usePrivacy = create<PrivacyStatus>(() => ({ saving: false, hasPassphrase: false }))

export const refreshPrivacy = async (): Promise<void> => usePrivacy.setState(await call('privacy.status'), true)
