export interface Observer {
  /** Something that a person would want to know, such as which device `auto` chose. */
  onNote?(note: string): void;
  /** Gives the system's name once its folder is open. `isNeeded` says that resuming requires `--name`. */
  onName?(name: string, isNeeded: boolean): void;
  /** Called at the start, and as episodes, frames or rows are done. */
  onProgress?(done: number, total: number): void;
}
