// The numbered files of a dataset. An episode never spans two of them.
import { join } from "node:path";
import { type Clip, Mp4File } from "../../../results/pictures/mp4.ts";
import { type Columns, ParquetFile, type Row } from "../datasets/parquet.ts";

/** LeRobot's own limits and paths, as `meta/info.json` has them. */
export const FILE_LAYOUT = {
  chunks_size: 1000,
  data_files_size_in_mb: 100,
  video_files_size_in_mb: 200,
  data_path: "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
  video_path: "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4",
};

type Place = Record<string, number>;

const placeOf = (file: number): Place => ({
  chunk_index: Math.floor(file / FILE_LAYOUT.chunks_size),
  file_index: file % FILE_LAYOUT.chunks_size,
});

export function fileName(file: number, ending: string): string {
  const [chunk, index] = Object.values(placeOf(file)).map((number) => String(number).padStart(3, "0"));
  return `chunk-${chunk}/file-${index}.${ending}`;
}

/** About what a row takes without its pictures. */
const ROW_BYTES = 300;

export class DataFiles {
  readonly #folder: string;
  readonly #columns: Columns;
  #finished = 0;
  #bytes = 0;
  #file: ParquetFile<Columns> | undefined;

  constructor(folder: string, columns: Columns) {
    this.#folder = folder;
    this.#columns = columns;
  }

  add(row: Row, pictureBytes: number): void {
    this.#file ??= new ParquetFile(join(this.#folder, fileName(this.#finished, "parquet")), this.#columns);
    this.#file.add(row);
    this.#bytes += ROW_BYTES + pictureBytes;
  }

  /** Returns where the episode is. */
  endEpisode(): Place {
    const place = placeOf(this.#finished);
    if (this.#bytes >= FILE_LAYOUT.data_files_size_in_mb * 1e6) this.close();
    return place;
  }

  close(): void {
    this.#file?.close();
    [this.#file, this.#bytes] = [undefined, 0];
    this.#finished++;
  }
}

/** The videos of one feature. */
export class VideoFiles {
  readonly #folder: string;
  readonly #fps: number;
  #finished = 0;
  #episodeStart = 0;
  #file: Mp4File | undefined;

  constructor(folder: string, fps: number) {
    this.#folder = folder;
    this.#fps = fps;
  }

  async add(clip: Clip): Promise<void> {
    this.#file ??= await Mp4File.create(join(this.#folder, fileName(this.#finished, "mp4")), this.#fps);
    await this.#file.add(clip);
  }

  /** Returns where the episode is. */
  async endEpisode(): Promise<Place> {
    const { frames, bytes } = this.#file as Mp4File;
    const place = {
      ...placeOf(this.#finished),
      from_timestamp: this.#episodeStart / this.#fps,
      to_timestamp: frames / this.#fps,
    };
    this.#episodeStart = frames;
    if (bytes >= FILE_LAYOUT.video_files_size_in_mb * 1e6) await this.close();
    return place;
  }

  async close(): Promise<void> {
    await this.#file?.close();
    [this.#file, this.#episodeStart] = [undefined, 0];
    this.#finished++;
  }

  async abandon(): Promise<void> {
    await this.#file?.abandon();
  }
}
