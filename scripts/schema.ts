// Writes the recipe's JSON Schema from the one that the build checks with: npm run schema.
import { writeFileSync } from 'node:fs'
import { recipeJsonSchema } from './recipeJsonSchema.js'

writeFileSync('recipe.schema.json', `${JSON.stringify(recipeJsonSchema(), null, 2)}\n`)
