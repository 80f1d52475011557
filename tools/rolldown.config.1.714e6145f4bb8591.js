import "node:module";
import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { defineConfig } from "rolldown";

const entries = [
  "src/index.ts",
  ...(existsSync("src/bin") ? readdirSync("src/bin").map((file) => `src/bin/${file}`) : []),
].filter((file) => existsSync(file));
var rolldown_config_default = defineConfig({
  input: Object.fromEntries(entries.map((file) => [basename(file, ".ts"), file])),
  external: (id) => !id.startsWith(".") && !id.startsWith("src/") && !isAbsolute(id),
  platform: "node",
  transform: { target: "node20" },
  output: {
    dir: "dist",
    format: "esm",
    chunkFileNames: "chunks/[name].js",
  },
});

export { rolldown_config_default as default };

//# sourceMappingURL=data:application/json;charset=utf-8;base64,eyJ2ZXJzaW9uIjozLCJmaWxlIjoicm9sbGRvd24uY29uZmlnLjEuNzE0ZTYxNDVmNGJiODU5MS5qcyIsIm5hbWVzIjpbXSwic291cmNlcyI6WyJyb2xsZG93bi5jb25maWcudHMiXSwic291cmNlc0NvbnRlbnQiOlsiaW1wb3J0IHsgZXhpc3RzU3luYywgcmVhZGRpclN5bmMgfSBmcm9tIFwibm9kZTpmc1wiO1xuaW1wb3J0IHsgYmFzZW5hbWUsIGlzQWJzb2x1dGUgfSBmcm9tIFwibm9kZTpwYXRoXCI7XG5pbXBvcnQgeyBkZWZpbmVDb25maWcgfSBmcm9tIFwicm9sbGRvd25cIjtcblxuLy8gRWFjaCBwYWNrYWdlIHNoaXBzIGFzIG9uZSBmaWxlIGZvciBlYWNoIGVudHJ5IHBvaW50LCBiZWNhdXNlIE5vZGUgcGF5cyBmb3IgZXZlcnkgbW9kdWxlIHRoYXQgaXQgbG9hZHMuXG5jb25zdCBwcm9ncmFtczogc3RyaW5nW10gPSBleGlzdHNTeW5jKFwic3JjL2JpblwiKSA/IHJlYWRkaXJTeW5jKFwic3JjL2JpblwiKS5tYXAoKGZpbGUpID0+IGBzcmMvYmluLyR7ZmlsZX1gKSA6IFtdO1xuY29uc3QgZW50cmllczogc3RyaW5nW10gPSBbXCJzcmMvaW5kZXgudHNcIiwgLi4ucHJvZ3JhbXNdLmZpbHRlcigoZmlsZSkgPT4gZXhpc3RzU3luYyhmaWxlKSk7XG5cbmV4cG9ydCBkZWZhdWx0IGRlZmluZUNvbmZpZyh7XG4gIGlucHV0OiBPYmplY3QuZnJvbUVudHJpZXMoZW50cmllcy5tYXAoKGZpbGUpID0+IFtiYXNlbmFtZShmaWxlLCBcIi50c1wiKSwgZmlsZV0pKSxcbiAgZXh0ZXJuYWw6IChpZCkgPT4gIWlkLnN0YXJ0c1dpdGgoXCIuXCIpICYmICFpZC5zdGFydHNXaXRoKFwic3JjL1wiKSAmJiAhaXNBYnNvbHV0ZShpZCksXG4gIHBsYXRmb3JtOiBcIm5vZGVcIixcbiAgdHJhbnNmb3JtOiB7IHRhcmdldDogXCJub2RlMjBcIiB9LFxuICBvdXRwdXQ6IHsgZGlyOiBcImRpc3RcIiwgZm9ybWF0OiBcImVzbVwiLCBjaHVua0ZpbGVOYW1lczogXCJjaHVua3MvW25hbWVdLmpzXCIgfSxcbn0pO1xuIl0sIm1hcHBpbmdzIjoiOzs7O0FBTUEsTUFBTSxVQUFvQixDQUFDLGdCQUFnQixHQURoQixXQUFXLFNBQVMsSUFBSSxZQUFZLFNBQVMsQ0FBQyxDQUFDLEtBQUssU0FBUyxXQUFXLE1BQU0sSUFBSSxDQUFDLENBQ3hELENBQUMsQ0FBQyxRQUFRLFNBQVMsV0FBVyxJQUFJLENBQUM7QUFFekYsSUFBQSwwQkFBZSxhQUFhO0NBQzFCLE9BQU8sT0FBTyxZQUFZLFFBQVEsS0FBSyxTQUFTLENBQUMsU0FBUyxNQUFNLEtBQUssR0FBRyxJQUFJLENBQUMsQ0FBQztDQUM5RSxXQUFXLE9BQU8sQ0FBQyxHQUFHLFdBQVcsR0FBRyxLQUFLLENBQUMsR0FBRyxXQUFXLE1BQU0sS0FBSyxDQUFDLFdBQVcsRUFBRTtDQUNqRixVQUFVO0NBQ1YsV0FBVyxFQUFFLFFBQVEsU0FBUztDQUM5QixRQUFRO0VBQUUsS0FBSztFQUFRLFFBQVE7RUFBTyxnQkFBZ0I7Q0FBbUI7QUFDM0UsQ0FBQyJ9
