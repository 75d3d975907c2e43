export interface Observer {
  /** Something that a person would want to know, such as which device `auto` chose. */
  onNote?(note: string): void;
  /** The system's name, given or generated, once its folder is open. A system that no hash identifies needs it to resume. */
  onName?(name: string, isNeeded: boolean): void;
  /** Called at the start, and as episodes, frames or rows are done. */
  onProgress?(done: number, total: number): void;
}
