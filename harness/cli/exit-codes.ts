export const EXIT = { failedCheck: 1, badInput: 2, inconclusive: 3, interrupted: 130 } as const;
