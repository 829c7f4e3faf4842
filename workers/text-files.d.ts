declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.gradle" {
  const text: string;
  export default text;
}

declare module "*.java" {
  const text: string;
  export default text;
}
