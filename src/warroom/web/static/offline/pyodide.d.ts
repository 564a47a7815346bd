// The part of Pyodide that worker.js uses. `warroom site` puts these files beside it.
declare module "*/pyodide.asm.js" { export default function createPyodideModule(): unknown; }
declare module "*/pyodide.js" {
  type Pyodide = { unpackArchive(data: ArrayBuffer, format: string): void; runPython(code: string): (...text: string[]) => string };
  export function loadPyodide(options: object): Promise<Pyodide>;
}
