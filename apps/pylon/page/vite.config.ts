import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../dist/page",
    emptyOutDir: true,
    // The content policy admits nothing inline.
    assetsInlineLimit: 0,
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 1000,
    license: { fileName: "THIRD-PARTY-LICENSES.txt" },
  },
});
