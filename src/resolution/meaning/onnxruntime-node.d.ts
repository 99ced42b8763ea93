// The package lacks the file of types that it names. It exports what this one does.
declare module 'onnxruntime-node' {
  import * as runtime from 'onnxruntime-common';
  export default runtime;
}
