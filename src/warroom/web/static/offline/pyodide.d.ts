// The part of Pyodide that worker.js uses. `warroom site` puts these files beside it.
declare module "*/pyodide.asm.js" {
  export default function createPyodideModule(
    settings: object,
  ): Promise<{ HEAP8: Int8Array; _malloc(size: number): number }>;
}
declare module "*/pyodide.js" {
  type Pyodide = {
    FS: { writeFile(path: string, data: Uint8Array): void };
    makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
    runPython(code: string): (...given: unknown[]) => string;
    setInterruptBuffer(buffer?: object): void;
  };
  export function loadPyodide(options: object): Promise<Pyodide>;
}
