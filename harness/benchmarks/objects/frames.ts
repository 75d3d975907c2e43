/** The first frame, the last, and two between. Nearer frames of one episode would teach a detector little more. */
export const FRAMES_PER_EPISODE = 4;
