// Settings that outlast the page.

/** A preference kept in the browser's storage, or only until the page closes if storage is switched
 *  off.
 *
 *  @type {<Value>(name: string, usual: Value, storage?: "localStorage" | "sessionStorage") => { value: Value }} */
export const preference = (name, usual, storage = "localStorage") => {
  let value = usual;
  try {
    value = JSON.parse(window[storage].getItem(`warroom-${name}`) ?? "null") ?? usual;
  } catch {
    // Storage is off, or holds something unreadable, so the usual value stands.
  }
  return {
    get value() {
      return value;
    },
    set value(now) {
      value = now;
      try {
        window[storage].setItem(`warroom-${name}`, JSON.stringify(now));
      } catch {
        // Storage is off, so the value lasts only until the page closes.
      }
    },
  };
};
