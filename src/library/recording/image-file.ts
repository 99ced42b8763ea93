export interface ImageFile {
  bytes: Buffer;
  name?: string;
}
