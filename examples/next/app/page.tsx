import { Visit } from './Visit'

export default function Page() {
  return (
    <main>
      <header>
        <h1>Market day</h1>
        <p>A small town grows from one number, and its people go about their day. Choose the hour and the weather.</p>
        <a href="#visit">Visit the square</a>
      </header>
      <section id="visit">
        <Visit />
      </section>
    </main>
  )
}
