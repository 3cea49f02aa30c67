// Files of documents. Nothing here needs Python, so a backup can be made even when it will not load.

import { HISTORY } from "./documents.js";

/** @import { SavedDocuments } from "./documents.js" */

/**
 * A document's fields, or its text if that is not JSON.
 * @param {string} text
 */
export function parsed(text = "") {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * All but the steps of undo.
 * @param {SavedDocuments} documents
 */
export function ownKeys(documents) {
  return [...documents.texts.keys()].filter((key) => !key.startsWith(HISTORY));
}

/**
 * The key and name of each document that has a name.
 * @param {SavedDocuments} documents
 * @returns {{ key: string, name: string }[]}
 */
export function named(documents) {
  const all = ownKeys(documents).map((key) => ({ key, name: parsed(documents.texts.get(key))?.name }));
  return all.filter(({ name }) => name && typeof name === "string");
}

/** @param {SavedDocuments} documents */
export function fileText(documents, keys = ownKeys(documents)) {
  const lines = keys.flatMap((key) => {
    const text = documents.texts.get(key);
    if (text === undefined) return [];
    // Each is copied as it is stored, as parsing it again would round a long number.
    return `${JSON.stringify(key)}: ${typeof parsed(text) === "string" ? JSON.stringify(text) : text}`;
  });
  return `{"format": "tableside", "version": 1, "documents": {\n${lines.join(",\n")}\n}}\n`;
}

/**
 * @param {SavedDocuments} documents
 * @param {string} name
 * @param {string[]} [keys]
 */
export function download(documents, name, keys) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([fileText(documents, keys)], { type: "application/json" }));
  link.download = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "export"}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A chosen file's name and bytes, as an action carries them.
 * @param {File} file
 * @returns {Promise<{ name: string, base64: string }>}
 */
export function carried(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
