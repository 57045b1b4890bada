/** Runs work one turn at a time. However often it is asked for during a turn, one more follows. */
export function coalesce(work: () => Promise<unknown>) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isRunning, isWanted] = [true, false];
      await work();
      isRunning = false;
    }
  };
}
