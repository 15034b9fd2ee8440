import { toJsonSchema } from '@valibot/to-json-schema'
import { recipeSchema } from '../src/pipeline/recipe/recipe.js'

export const recipeJsonSchema = (): object => ({ title: 'A Backlot recipe', ...toJsonSchema(recipeSchema) })
