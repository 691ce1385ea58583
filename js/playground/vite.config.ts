import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // so that any folder of any host will do
  build: { target: ["es2020", "safari15"] },
  preview: { host: "127.0.0.1" },
});
